#include "../Measurements.h"
#include "../cContest.h"
#include "sTextPage.h"

#include <Dihedral/Graphics/cText.h>

namespace dihedral::Benchmark {
namespace {

// Draws each label as a cText, or lays each out again in every frame.
class cTextContender final : public iContender {
public:
    explicit cTextContender(const sTextPage& page) : m_page(page) {}

    cResult Initialize(eApi api, bool keepsLayouts) {
        DIHEDRAL_TRY(m_device.Initialize(api));
        DIHEDRAL_TRY(m_font.Load(m_page.font));
        m_texts.resize(keepsLayouts ? m_page.labels.size() : 0);
        for (std::size_t i = 0; i < m_texts.size(); ++i)
            DIHEDRAL_TRY(m_texts[i].Initialize(m_font, m_page.labels[i].text, sTextPage::style));
        return {};
    }

    void Activate() override { m_device.Activate(); }
    cResult WaitForGpu() override { return m_device.WaitForGpu(); }
    cResult ReadFrame(sImage& image) override { return m_device.ReadFrame(image); }

    cResult DrawFrame() override {
        Graphics::SubmitPixelCamera();
        for (std::size_t i = 0; i < m_page.labels.size(); ++i) {
            const sTextPage::sLabel& label = m_page.labels[i];
            if (m_texts.empty())
                m_font.Draw(label.text, label.position, sTextPage::style);
            else
                m_texts[i].Draw(label.position);
        }
        return Graphics::RenderFrame();
    }

private:
    const sTextPage& m_page;
    sScene m_oneCube{{.objects = 1, .cellPixels = 16}};
    cDihedralContender m_device{m_oneCube};
    cFont m_font;
    std::vector<cText> m_texts;
};

} // namespace

cResult MeasureText(const sTrial& trial, sReport& report) {
    sTextPage page;
    DIHEDRAL_TRY(page.Initialize(trial.recipe.objects));
    cContest contest(trial.api);
    for (const bool keepsLayouts : {true, false}) {
        auto contender = std::make_unique<cTextContender>(page);
        DIHEDRAL_TRY(contender->Initialize(trial.api, keepsLayouts));
        contest.Add(keepsLayouts ? "dihedral" : "immediate", std::move(contender));
    }
    std::unique_ptr<iContender> baseline;
    DIHEDRAL_TRY(CreateBaselineOn(trial.api, page, baseline));
    contest.Add("tuned", std::move(baseline));
    return contest.Run(trial.schedule, report);
}

} // namespace dihedral::Benchmark
