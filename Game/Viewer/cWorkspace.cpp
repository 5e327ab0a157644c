#include "cWorkspace.h"

#include "../Samples/Samples.h"

#include <Dihedral/Engine/Files.h>

#include <algorithm>

namespace mygame::viewer {

using namespace dihedral;

cWorkspace::cWorkspace(const sViewerOptions& options, bool isUnattended, std::size_t triangleBudget)
    : settings(options.settings), m_finish(options.finish), m_clip(options.clip), m_clipTime(options.clipTime),
      m_isUnattended(isUnattended), m_hasChosenAngles(options.angles.has_value()), m_framedZoom(options.zoom),
      m_loader(triangleBudget) {
    m_orbit.SetAngles(options.angles.value_or(usualAngles));
    if (options.files.empty())
        OpenSamples();
    else
        Open(options.files);
}

cResult cWorkspace::Upload() {
    for (cViewedModel& model : m_models)
        DIHEDRAL_TRY(model.Upload());
    return {};
}

cResult cWorkspace::Update(float aspect) {
    if (m_wantsSamples) {
        std::vector<sSample> samples;
        DIHEDRAL_TRY(MakeSamples(samples));
        m_models.clear();
        for (sSample& sample : samples) {
            sPreparedModel model{.name = sample.name, .data = std::move(sample.model)};
            DIHEDRAL_TRY(Prepare(model, anyNumberOfTriangles));
            DIHEDRAL_TRY(Add(std::move(model)));
        }
        m_wantsSamples = false;
        selected = 0;
    }
    DIHEDRAL_TRY(TakeLoadedFiles());
    if (m_arrangedFor != std::pair(settings.layout, settings.up))
        Rearrange();
    if (m_framedZoom) {
        m_orbit.Frame(m_arrangement.corners, aspect, settings.isOrthographic);
        m_orbit.Zoom(*m_framedZoom);
    }
    for (cViewedModel& model : m_models)
        DIHEDRAL_TRY(model.Refresh(settings.showsBackFaces));
    return {};
}

void cWorkspace::Play(float seconds) {
    for (cViewedModel& model : m_models)
        m_revision += model.Play(seconds) && model.isShown ? 1 : 0;
}

void cWorkspace::Open(std::span<const std::filesystem::path> files) {
    messages.Clear();
    for (const std::filesystem::path& file : files) {
        if (file.extension() == ".hdr" || file.extension() == ".HDR")
            settings.environment = file;
        else
            m_loader.Add(file);
    }
}

void cWorkspace::OpenSamples() {
    m_wantsSamples = true;
}

void cWorkspace::Reload() {
    std::vector<std::filesystem::path> files;
    for (const cViewedModel& model : m_models) {
        if (!model.Prepared().path.empty())
            files.push_back(model.Prepared().path);
    }
    Open(files);
}

void cWorkspace::Close(std::size_t model) {
    m_models.erase(m_models.begin() + static_cast<std::ptrdiff_t>(model));
    if (selected > model || (selected == m_models.size() && selected > 0))
        --selected;
    m_arrangedFor.reset();
    Frame();
}

void cWorkspace::CloseAll() {
    while (!m_models.empty())
        Close(m_models.size() - 1);
}

void cWorkspace::SetShown(std::size_t model, bool isShown) {
    m_models[model].isShown = isShown;
    m_arrangedFor.reset();
    Frame();
}

cViewedModel& cWorkspace::Edit(std::size_t model) {
    ++m_revision;
    return m_models[model];
}

cOrbit& cWorkspace::MoveOrbit() {
    m_framedZoom.reset();
    return m_orbit;
}

void cWorkspace::Frame(std::optional<glm::vec2> angles) {
    if (angles)
        m_orbit.SetAngles(*angles);
    m_framedZoom = 1.0f;
}

cResult cWorkspace::TakeLoadedFiles() {
    while (std::optional<sLoadedFile> file = m_loader.Take(m_isUnattended)) {
        const std::filesystem::path path = file->model.path;
        const cResult result =
            file->result ? CatchOutOfMemory([&] { return Add(std::move(file->model)); }).Within(path) : file->result;
        if (result.Code() == eResult::DeviceLost)
            m_loader.Add(path);
        if (m_isUnattended || result.Code() == eResult::DeviceLost)
            DIHEDRAL_TRY(result);
        if (!result)
            Log(eLogLevel::Error, result.Message());
    }
    return {};
}

cResult cWorkspace::Add(sPreparedModel model) {
    const bool isFile = !model.path.empty();
    if (isFile)
        model.path = Anchor(model.path).lexically_normal();
    cViewedModel added(std::move(model), m_finish);
    DIHEDRAL_TRY(added.Upload());
    StartClip(added);

    m_arrangedFor.reset();
    if (isFile)
        std::erase_if(m_models, [](const cViewedModel& open) { return open.Prepared().path.empty(); });
    for (cViewedModel& open : m_models) {
        if (isFile && open.Prepared().path == added.Prepared().path) {
            added.isShown = open.isShown;
            open = std::move(added);
            return {};
        }
    }
    if (m_models.empty() && !m_hasChosenAngles)
        m_orbit.AvoidEdgeOf(TurnUpright(settings.up) * added.Prepared().flatSide);
    selected = m_models.size();
    m_models.push_back(std::move(added));
    m_framedZoom = m_framedZoom.value_or(1.0f);
    return {};
}

void cWorkspace::StartClip(cViewedModel& model) const {
    if (m_clip.empty())
        return;
    const cRig& rig = model.Pose().Rig();
    std::uint32_t clip = rig.FindClip(m_clip);
    for (std::uint32_t i = 0; clip == noIndex && i < rig.Data().clips.size(); ++i)
        clip = m_clip == Concat(i) ? i : noIndex;
    if (clip == noIndex)
        Log(eLogLevel::Warning, Concat(model.Prepared().name, ": has no clip ", QuoteJson(m_clip)));
    model.playback = {clip, m_clipTime.value_or(0), !m_clipTime};
}

void cWorkspace::Rearrange() {
    if (m_arrangedFor)
        Frame();
    std::vector<sExtent> extents;
    m_placed.clear();
    for (const cViewedModel& model : m_models) {
        if (model.isShown) {
            extents.push_back(model.Prepared().extent);
            m_placed.push_back({&model});
        }
    }
    m_arrangement = Arrange(extents, settings.layout, settings.up);
    for (std::size_t i = 0; i < m_placed.size(); ++i)
        m_placed[i].transform = m_arrangement.transforms[i];
    m_arrangedFor = {settings.layout, settings.up};
    ++m_revision;
}

} // namespace mygame::viewer
