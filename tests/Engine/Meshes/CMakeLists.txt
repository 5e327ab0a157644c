target_sources(EngineTests PRIVATE MeshBuilderTests.cpp)
