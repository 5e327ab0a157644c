#include "../Measurements.h"
#include "../cContest.h"
#include "sCopyJob.h"

namespace dihedral::Benchmark {
namespace {

class cCopyContender final : public iContender {
public:
    explicit cCopyContender(const sCopyJob& job) : m_job(job) {}

    cResult Initialize(eApi api) {
        DIHEDRAL_TRY(m_device.Initialize(api));
        if (m_job.kind == eCopy::Buffer) {
            DIHEDRAL_TRY(m_sourceBuffer.Initialize({.contents = m_job.pixels}));
            return m_buffer.Initialize({.size = m_job.pixels.size_bytes()});
        }
        DIHEDRAL_TRY(m_sourceTexture.Initialize({.width = m_job.side, .height = m_job.side, .pixels = m_job.pixels}));
        return m_texture.Initialize({.width = m_job.side, .height = m_job.side, .renderTarget = true});
    }

    void Activate() override { m_device.Activate(); }
    cResult WaitForGpu() override { return m_device.WaitForGpu(); }

    cResult DrawFrame() override {
        const sTextureRegion quarter{.width = m_job.side / 2, .height = m_job.side / 2};
        for (std::uint32_t i = 0; i < m_job.count; ++i) {
            DIHEDRAL_TRY(m_job.kind == eCopy::Buffer ? m_buffer.Copy(m_sourceBuffer)
                         : m_job.kind == eCopy::Texture
                             ? m_texture.Copy(m_sourceTexture)
                             : m_texture.CopyScaled(m_sourceTexture, quarter, {}, eFilter::Nearest));
        }
        return WaitForGpu();
    }

    cResult ReadFrame(sImage& image) override {
        image = m_job.BlankImage();
        return m_job.kind == eCopy::Buffer ? m_buffer.Read(image.bytes) : m_texture.Read(image);
    }

private:
    const sCopyJob& m_job;
    sScene m_oneCube{{.objects = 1, .cellPixels = 16}};
    cDihedralContender m_device{m_oneCube};
    cTexture m_sourceTexture;
    cTexture m_texture;
    cBuffer m_sourceBuffer;
    cBuffer m_buffer;
};

cResult MeasureCopies(eCopy kind, const sTrial& trial, sReport& report) {
    const sScene painted({.objects = 1,
                          .shading = eShading::Textured,
                          .cellPixels = 16,
                          .textureSide = trial.recipe.textureSide / 2 * 2});
    const sCopyJob job{kind, trial.recipe.objects, painted.recipe.textureSide, painted.textures[0][0]};
    cContest contest(trial.api);
    auto contender = std::make_unique<cCopyContender>(job);
    DIHEDRAL_TRY(contender->Initialize(trial.api));
    contest.Add("dihedral", std::move(contender));
    std::unique_ptr<iContender> baseline;
    DIHEDRAL_TRY(CreateBaselineOn(trial.api, job, baseline));
    contest.Add("direct", std::move(baseline));
    return contest.Run(trial.schedule, report);
}

} // namespace

cResult MeasureTextureCopies(const sTrial& trial, sReport& report) {
    return MeasureCopies(eCopy::Texture, trial, report);
}

cResult MeasureScaledCopies(const sTrial& trial, sReport& report) {
    return MeasureCopies(eCopy::Scaled, trial, report);
}

cResult MeasureBufferCopies(const sTrial& trial, sReport& report) {
    return MeasureCopies(eCopy::Buffer, trial, report);
}

} // namespace dihedral::Benchmark
