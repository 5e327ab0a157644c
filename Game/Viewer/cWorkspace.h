#pragma once

#include "Arrangement.h"
#include "cLoader.h"
#include "cMessages.h"
#include "cOrbit.h"
#include "cViewedModel.h"

namespace mygame::viewer {

struct sPlacedModel {
    const cViewedModel* model = nullptr;
    glm::mat4 transform{1};
};

/// What the user has opened, and how they look at it.
class cWorkspace {
public:
    /// In a run that nobody watches, files are awaited, and one that fails ends the run. A model with more triangles
    /// than the budget gets a coarse version.
    cWorkspace(const sViewerOptions& options, bool isUnattended, std::size_t triangleBudget);

    /// Makes the models' resources again after a lost device.
    dihedral::cResult Upload();
    /// Takes in the files that are read, and follows the changes since the last call. Call it before drawing.
    dihedral::cResult Update(float aspect);

    /// Moves the clips that are playing on.
    void Play(float seconds);

    /// An .hdr file becomes the environment. Each other joins the scene once it is read. It takes the place of the
    /// samples, and of its own earlier version.
    void Open(std::span<const std::filesystem::path> files);
    void OpenSamples();
    void Reload();
    void Close(std::size_t model);
    void CloseAll();
    void SetShown(std::size_t model, bool isShown);

    const std::vector<cViewedModel>& Models() const { return m_models; }
    /// For changing a model's surfaces.
    cViewedModel& Edit(std::size_t model);
    /// The models that are shown, as of the last Update.
    const std::vector<sPlacedModel>& Placed() const { return m_placed; }
    float FloorHeight() const { return m_arrangement.floorHeight; }
    /// Changes whenever the models or their places do.
    std::uint32_t Revision() const { return m_revision; }
    bool IsUnattended() const { return m_isUnattended; }
    const cLoader& Loader() const { return m_loader; }

    const cOrbit& Orbit() const { return m_orbit; }
    /// For moving the camera, which then no longer follows the window's shape.
    cOrbit& MoveOrbit();
    /// Fits the scene to the window, from the given angles or else the present ones.
    void Frame(std::optional<glm::vec2> angles = {});

    sViewSettings settings;
    std::size_t selected = 0;
    bool showsPanel = true;
    cMessages messages;

private:
    dihedral::cResult TakeLoadedFiles();
    dihedral::cResult Add(sPreparedModel model);
    void StartClip(cViewedModel& model) const;
    void Rearrange();

    eFinish m_finish;
    std::string m_clip;
    std::optional<float> m_clipTime;
    bool m_isUnattended;
    bool m_hasChosenAngles;
    bool m_wantsSamples = false;
    std::vector<cViewedModel> m_models;
    sArrangement m_arrangement;
    std::optional<std::pair<eLayout, eUpAxis>> m_arrangedFor; // nothing after a change to the models
    std::vector<sPlacedModel> m_placed;
    std::uint32_t m_revision = 0;
    cOrbit m_orbit;
    std::optional<float> m_framedZoom; // nothing once the user has moved the camera
    cLoader m_loader;                  // after the messages, which its thread adds to
};

} // namespace mygame::viewer
