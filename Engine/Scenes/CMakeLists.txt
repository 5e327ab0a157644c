dihedral_sources(DihedralEngine
    PUBLIC cPose.h cRig.h SceneFiles.h SceneOperations.h sRigData.h sSceneData.h
    PRIVATE Baking.cpp cPose.cpp cRig.cpp Flattening.cpp Sampling.cpp SceneChecks.cpp SceneFiles.cpp SceneMeshFile.cpp
        Transforms.cpp)
