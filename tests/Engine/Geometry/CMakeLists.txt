target_sources(EngineTests PRIVATE PolyhedronTests.cpp ShapesTests.cpp TriangulationTests.cpp)
