// A flight along an endless valley, whose meshes, textures and materials are all created on other threads.

#include "../Scenery/Maths.h"
#include "../Scenes/Scenes.h"
#include "cValley.h"

namespace mygame {
namespace {

using namespace dihedral;

class cStreamingScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        constexpr std::uint32_t mostTiles = 1000;

        m_isFirstFrame = true;
        streaming::sValleyDescriptor valley;
        valley.tiles = options.objects.value_or(Graphics::Device().isSoftware && !options.time ? 50 : valley.tiles);
        if (valley.tiles > mostTiles)
            return cResult::Failure(eResult::LimitExceeded, "streaming takes at most ", mostTiles, " --objects");
        valley.workers = std::clamp(std::thread::hardware_concurrency() / 2, 1u, 4u);
        return m_valley.Initialize(valley);
    }

    cResult Draw(const sMoment& moment) override {
        constexpr double metresPerSecond = 70;
        DIHEDRAL_TRY(m_valley.MoveTo(metresPerSecond * moment.time));
        // Under --time the camera stays where it is, so later frames have their tiles too.
        if (std::exchange(m_isFirstFrame, false))
            DIHEDRAL_TRY(m_valley.WaitForTiles());
        m_valley.Draw(Share(moment.size.x, moment.size.y));
        return {};
    }

private:
    streaming::cValley m_valley;
    bool m_isFirstFrame = true;
};

} // namespace

std::unique_ptr<iScene> CreateStreamingScene() {
    return std::make_unique<cStreamingScene>();
}

} // namespace mygame
