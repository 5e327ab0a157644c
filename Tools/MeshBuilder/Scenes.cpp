#include "Scenes.h"

#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

namespace dihedral::MeshBuilder {

cResult ReadPosedScene(const sInfoRequest& request, sModelData& model, Facts& facts) {
    sSceneData scene;
    cRig rig;
    cPose pose;
    DIHEDRAL_TRY(ReadScene(request.input, scene));
    DIHEDRAL_TRY(rig.Initialize(scene.rig));
    DIHEDRAL_TRY(pose.Initialize(rig));
    if (request.animation)
        DIHEDRAL_TRY(pose.Sample(*request.animation, request.seconds, ePlayback::Once).Within(request.input));
    DIHEDRAL_TRY(FlattenScene(scene, pose, model).Within(request.input));

    std::string clips;
    for (const sClip& clip : scene.rig.clips)
        clips += Concat(clips.empty() ? "" : ", ", "{\"name\": ", QuoteJson(clip.name),
                        ", \"seconds\": ", clip.duration, '}');
    facts = {{"nodes", Concat(scene.rig.nodes.size())},
             {"skins", Concat(scene.rig.skins.size())},
             {"images", Concat(scene.images.size())},
             {"animations", Concat('[', clips, ']')}};
    return {};
}

cResult ConvertScene(const sConversion& conversion, std::vector<std::filesystem::path>& filesRead) {
    sSceneData scene;
    DIHEDRAL_TRY(ReadScene(conversion.input, scene, {.namedFiles = &filesRead}));
    DIHEDRAL_TRY(BakeScene(scene, conversion.compressesTextures).Within(conversion.input));
    return WriteScene(conversion.output, scene);
}

} // namespace dihedral::MeshBuilder
