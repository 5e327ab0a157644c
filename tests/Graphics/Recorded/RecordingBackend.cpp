#include "RecordingBackend.h"

#include <cstring>

namespace dihedral::tests {
namespace {

using namespace Internal;

// Where in iBackend's contract a call may come.
enum class ePlace : std::uint8_t { Outside, InPass, InCompute };

struct sLog {
    sRecording& recording;
    ePlace place = ePlace::Outside;

    void Note(bool isAllowed, std::string_view call, std::string_view detail = {}) {
        recording.calls.push_back(Concat(call, detail.empty() ? "" : " ", detail));
        if (!isAllowed)
            recording.violations.push_back(recording.calls.back());
    }
    void Note(ePlace allowed, std::string_view call, std::string_view detail = {}) {
        Note(place == allowed, call, detail);
    }
};

struct sBuffer final : iBuffer {
    sBuffer(sLog& into, std::string_view label, std::size_t size) : log(into), name(label), rows((size + 15) / 16) {}

    std::byte* Bytes() { return reinterpret_cast<std::byte*>(rows.data()); }
    void Write(std::size_t offset, std::span<const std::byte> bytes) override {
        log.Note(ePlace::Outside, "Write", name);
        std::memcpy(Bytes() + offset, bytes.data(), bytes.size());
    }
    void Copy(std::size_t, const iBuffer&, std::size_t, std::size_t size) override {
        log.Note(ePlace::Outside, "Copy", name);
        log.recording.copiedBytes += size;
    }

    struct alignas(16) sFloats {
        std::array<float, 4> lanes;
    };

    sLog& log;
    std::string name;
    std::vector<sFloats> rows;
};

struct sStream final : iStream {
    sStream(sLog& log, std::string_view name, std::size_t size) : buffer(log, name, size) {}

    cResult Map(std::size_t offset, std::size_t, std::byte*& memory) override {
        buffer.log.Note(ePlace::Outside, "Map", buffer.name);
        memory = buffer.Bytes() + offset;
        return {};
    }
    void Unmap() override {}
    const iBuffer& Buffer() const override { return buffer; }
    std::uint32_t Copies() const override { return 1; }

    sBuffer buffer;
};

struct sTexture final : iTexture {
    sTexture(sLog& into, std::string_view label) : log(into), name(label) {}

    void Write(const sTextureRegion&, std::span<const std::byte>) override { log.Note(ePlace::Outside, "Write", name); }
    void GenerateMips() override { log.Note(ePlace::Outside, "GenerateMips", name); }
    void CopyLayers(std::uint32_t, const iTexture& source, std::uint32_t, std::uint32_t) override {
        log.Note(ePlace::Outside, "CopyLayers", Concat(static_cast<const sTexture&>(source).name, " to ", name));
    }
    void Copy(const sTextureRegion&, const iTexture&, const sTextureRegion&) override {
        log.Note(ePlace::Outside, "Copy", name);
    }
    cResult CreateView(const sViewShape&, std::unique_ptr<iTexture>& view) const override {
        view = std::make_unique<sTexture>(log, name + " view");
        return {};
    }

    sLog& log;
    std::string name;
};

struct sTarget final : iTarget {
    explicit sTarget(std::string_view label) : name(label) {}

    std::string name;
};

struct sPipeline final : iPipeline {
    explicit sPipeline(sPipelineSpecification given) : specification(std::move(given)) {}

    sPipelineSpecification specification;
};

struct sSwapChain final : iSwapChain {
    sSwapChain(sLog& into, std::uintptr_t handle) : log(into), window(handle) {}

    cResult Present(const iTexture& frame, ePacing pacing) override {
        log.Note(ePlace::Outside, "Present", static_cast<const sTexture&>(frame).name);
        const char* when = pacing == ePacing::Vsync ? "vsync" : pacing == ePacing::Follow ? "follow" : "immediate";
        log.recording.pacing.push_back(Concat(window, ' ', when));
        return {};
    }
    void WaitForRoom() override { log.recording.pacing.push_back(Concat(window, " waits")); }

    sLog& log;
    std::uintptr_t window;
};

template <typename Concrete, typename Interface, typename... Arguments>
cResult Make(std::unique_ptr<Interface>& output, Arguments&&... arguments) {
    output = std::make_unique<Concrete>(std::forward<Arguments>(arguments)...);
    return {};
}

cResult NoResults() {
    return cResult::Failure(eResult::Unsupported, "the recording back end has no results to read");
}

class cRecordingBackend final : public iBackend {
public:
    explicit cRecordingBackend(sRecording& recording) : m_log{recording} {}

    const sDeviceInfo& Info() const override { return m_info; }
    eWinding FrontFace() const override { return eWinding::Clockwise; }
    std::uint32_t ConstantAlignment() const override { return 256; }
    sFormatSupport Support(eFormat) const override { return {true, true, true, true, 1 | 4}; }

    cResult CreateBuffer(eBufferUse, std::size_t size, std::string_view name,
                         std::unique_ptr<iBuffer>& buffer) override {
        return Make<sBuffer>(buffer, m_log, name, size);
    }
    cResult CreateStream(eBufferUse, std::size_t size, std::string_view name,
                         std::unique_ptr<iStream>& stream) override {
        return Make<sStream>(stream, m_log, name, size);
    }
    cResult CreateTexture(const sTextureSpecification&, std::string_view name,
                          std::unique_ptr<iTexture>& texture) override {
        return Make<sTexture>(texture, m_log, name);
    }
    cResult CreateSampler(const sSampler&, bool, std::unique_ptr<iSampler>& sampler) override {
        return Make<iSampler>(sampler);
    }
    cResult CreateTarget(const sTargetSpecification&, std::string_view name,
                         std::unique_ptr<iTarget>& target) override {
        return Make<sTarget>(target, name);
    }
    cResult CreateProgram(const sShaderPackage&, std::unique_ptr<iProgram>& program) override {
        return Make<iProgram>(program);
    }
    cResult CreatePipeline(iProgram&, const sPipelineSpecification& specification,
                           std::unique_ptr<iPipeline>& pipeline) override {
        ++m_log.recording.pipelinesMade;
        return Make<sPipeline>(pipeline, specification);
    }
    cResult CreateSwapChain(const sSurface& surface, std::uint32_t, std::unique_ptr<iSwapChain>& swapChain) override {
        return Make<sSwapChain>(swapChain, m_log, surface.handle);
    }
    cResult CreateReadback(const sImageShape&, std::unique_ptr<iReadback>&) override { return NoResults(); }
    cResult CreateQuery(std::unique_ptr<iQuery>&) override { return NoResults(); }
    cResult CreateTimestamps(std::unique_ptr<iTimestamps>&) override { return NoResults(); }

    cResult LoadSamples(const iTarget& target, std::uint32_t) override {
        m_log.Note(ePlace::Outside, "LoadSamples", static_cast<const sTarget&>(target).name);
        return {};
    }
    void BeginPass(const iTarget& target, const sClear& clear) override {
        m_log.Note(ePlace::Outside, clear == sClear{} ? "BeginPass" : "Clear",
                   static_cast<const sTarget&>(target).name);
        m_log.place = ePlace::InPass;
        m_pipeline = nullptr;
        m_geometry = {};
    }
    void SetViewport(const sRectangle& viewport, const sRectangle&) override {
        m_log.Note(ePlace::InPass, "SetViewport", Concat(viewport.width, 'x', viewport.height));
    }
    void BindPipeline(const iPipeline& pipeline) override {
        m_log.Note(m_log.place == ePlace::InPass && m_pipeline != &pipeline, "BindPipeline");
        m_pipeline = &static_cast<const sPipeline&>(pipeline);
    }
    void SetStencilReference(std::uint8_t reference) override {
        m_log.Note(m_log.place == ePlace::InPass && m_pipeline != nullptr, "SetStencilReference",
                   Concat(int{reference}));
    }
    void BindGeometry(const sGeometryBinding& geometry) override {
        m_log.Note(m_log.place == ePlace::InPass && m_geometry != geometry, "BindGeometry");
        m_geometry = geometry;
    }
    void BindRecords(const iBuffer&) override { m_log.Note(ePlace::InPass, "BindRecords"); }
    cResult Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) override {
        m_log.Note(CanDraw(), "Draw");
        if (CanDraw())
            m_log.recording.draws.push_back(
                {{commands.begin(), commands.end()}, m_pipeline->specification, RedsOf(commands)});
        ++calls;
        return {};
    }
    void DrawIndirect(const iBuffer&, std::uint32_t offset) override {
        m_log.Note(CanDraw(), "DrawIndirect", Concat(offset));
    }
    void SeparateWrites() override { m_log.Note(ePlace::InPass, "SeparateWrites"); }
    void EndPass(eSamples samples) override {
        m_log.Note(ePlace::InPass, samples == eSamples::Resolve ? "Resolve" : "EndPass");
        m_log.place = ePlace::Outside;
    }

    void BeginCompute(const iProgram&) override {
        m_log.Note(ePlace::Outside, "BeginCompute");
        m_log.place = ePlace::InCompute;
    }
    void Dispatch(glm::uvec3, const iBuffer*) override { m_log.Note(ePlace::InCompute, "Dispatch"); }
    void EndCompute() override {
        m_log.Note(ePlace::InCompute, "EndCompute");
        m_log.place = ePlace::Outside;
    }

    void BindConstants(std::uint32_t, const iBuffer&, std::uint32_t, std::uint32_t) override {
        NoteBind("BindConstants");
    }
    void BindTexture(std::uint32_t, const iTexture& texture) override {
        NoteBind("BindTexture", static_cast<const sTexture&>(texture).name);
    }
    void BindSampler(std::uint32_t, const iSampler&) override { NoteBind("BindSampler"); }
    void BindStorage(std::uint32_t, const iBuffer& buffer, bool) override {
        NoteBind("BindStorage", static_cast<const sBuffer&>(buffer).name);
    }
    void BindImage(std::uint32_t, const iTexture&, std::uint32_t) override { NoteBind("BindImage"); }
    void BeginMarker(std::string_view) override {}
    void EndMarker() override {}

    void EndFrame() override { m_log.Note(ePlace::Outside, "EndFrame"); }
    void WaitUntilIdle() override { m_log.Note(ePlace::Outside, "WaitUntilIdle"); }
    cResult Status() override { return {}; }

private:
    void NoteBind(std::string_view call, std::string_view detail = {}) {
        m_log.Note(m_log.place != ePlace::Outside, call, detail);
    }

    bool CanDraw() const {
        return m_log.place == ePlace::InPass && m_pipeline != nullptr && m_geometry.objects.buffer != nullptr;
    }

    // Fetches instance data as the GPU would. Red is the last lane of an object's first row.
    std::vector<float> RedsOf(std::span<const sDrawCommand> commands) const {
        const sVertexSource& objects = m_geometry.objects;
        const auto& rows = static_cast<const sBuffer&>(*objects.buffer).rows;
        std::vector<float> reds;
        for (const sDrawCommand& command : commands) {
            for (std::size_t instance = 0; instance < command.instanceCount; ++instance)
                reds.push_back(
                    rows.at((objects.offset + (command.baseInstance + instance) * objects.stride) / 16).lanes[3]);
        }
        return reds;
    }

    sLog m_log;
    sDeviceInfo m_info{.renderer = "Recording"};
    const sPipeline* m_pipeline = nullptr;
    sGeometryBinding m_geometry;
};

} // namespace

std::unique_ptr<Internal::iBackend> MakeRecordingBackend(sRecording& recording) {
    return std::make_unique<cRecordingBackend>(recording);
}

} // namespace dihedral::tests
