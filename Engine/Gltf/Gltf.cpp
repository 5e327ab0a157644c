#include "Gltf.h"

#include "../FileContents.h"
#include "../Images/Codecs.h"
#include "../Parallel.h"
#include "../Scenes/SceneChecks.h"
#include "Elements.h"

namespace dihedral {
namespace Gltf {
namespace {

// Reads the file's structure, and then its images, primitives and clips as jobs that share nothing.
class cReader {
public:
    cReader(cSource& source, sSceneData& scene) : m_source(source), m_data(source.Data()), m_scene(scene) {}

    cResult Read(const sSceneReadOptions& options) {
        DIHEDRAL_TRY(ReadMaterials(m_source, options, m_scene, m_uvSets, m_images));
        std::vector<sItemRange> meshes;
        for (std::size_t mesh = 0; mesh < m_data.meshes_count; ++mesh) {
            const auto count = static_cast<std::uint32_t>(m_data.meshes[mesh].primitives_count);
            meshes.push_back({static_cast<std::uint32_t>(m_primitives.size()), count});
            for (std::size_t i = 0; i < count; ++i)
                m_primitives.push_back({mesh, i});
        }
        DIHEDRAL_TRY(ReadRig(m_source, meshes, m_scene.rig, m_nodeIndices));
        m_scene.primitives.resize(m_primitives.size());
        m_scene.rig.clips.resize(m_data.animations_count);
        m_imageResults.resize(m_images.size());

        // Starting a thread takes about as long as reading this much.
        const bool isSmall = m_source.BytesRead() < (256 << 10) && m_images.size() < 2;
        DIHEDRAL_TRY(RunJobs(m_images.size() + m_primitives.size() + m_data.animations_count,
                             options.threads == 0 && isSmall ? 1 : options.threads,
                             [this](std::size_t job) { return RunJob(job); }));
        DropUnreadImages();
        return BlameFile(CheckSceneStructure(m_scene));
    }

private:
    struct sPrimitivePlace {
        std::size_t mesh;
        std::size_t index;
    };

    // Images take longest, so they start first.
    cResult RunJob(std::size_t job) {
        if (job < m_images.size())
            return ReadImageJob(job);
        job -= m_images.size();
        if (job < m_primitives.size())
            return ReadPrimitiveJob(job);
        job -= m_primitives.size();
        return At("animations", job,
                  ReadClip(m_source, m_data.animations[job], m_scene.rig.nodes, m_nodeIndices, m_scene.rig.clips[job]));
    }

    cResult ReadImageJob(std::size_t index) {
        if (m_images[index].bytes.empty())
            return {};
        sSceneImage& image = m_scene.images[index];
        cResult result = DecodeImage(m_images[index].bytes, image.content, image.pixels);
        if (result.Code() == eResult::OutOfMemory)
            return result;
        m_imageResults[index] = result ? CheckSceneImage(image) : result;
        return {};
    }

    cResult ReadPrimitiveJob(std::size_t job) {
        const auto [mesh, index] = m_primitives[job];
        const cgltf_primitive& from = m_data.meshes[mesh].primitives[index];
        sPrimitiveData& primitive = m_scene.primitives[job];
        const std::size_t material = from.material != nullptr
                                         ? static_cast<std::size_t>(from.material - m_data.materials)
                                         : m_data.materials_count;
        primitive.material = static_cast<std::uint32_t>(material);
        return ReadPrimitive(m_source, from, m_scene.materials[material], m_uvSets[material], primitive)
            .Within("meshes[", mesh, "].primitives[", index, ']');
    }

    void DropUnreadImages() {
        for (std::size_t i = 0; i < m_images.size(); ++i) {
            if (!m_imageResults[i]) {
                m_scene.images[i].pixels = {};
                m_source.Warn(At("images", m_images[i].source, m_imageResults[i]).Message() + "; it is left out");
            }
        }
        for (sPbrMaterial& material : m_scene.materials)
            for (const auto member : pbrMaps)
                if (const std::uint32_t image = (material.*member).image; image != noIndex && !m_imageResults[image])
                    DropMap(material, material.*member);
    }

    cSource& m_source;
    const cgltf_data& m_data;
    sSceneData& m_scene;
    std::vector<UvSets> m_uvSets;
    std::vector<sEncodedImage> m_images;
    std::vector<cResult> m_imageResults;
    std::vector<sPrimitivePlace> m_primitives;
    std::vector<std::uint32_t> m_nodeIndices;
};

} // namespace
} // namespace Gltf

cResult ParseGltf(std::string_view bytes, const std::filesystem::path& name, const sSceneReadOptions& options,
                  sSceneData& scene) {
    Gltf::cSource source(name, options);
    DIHEDRAL_TRY(source.Open(bytes));
    DIHEDRAL_TRY(Gltf::cReader(source, scene).Read(options));
    if (options.namedFiles != nullptr)
        *options.namedFiles = std::move(source.namedFiles);
    return {};
}

} // namespace dihedral
