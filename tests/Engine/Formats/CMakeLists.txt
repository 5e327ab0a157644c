target_sources(EngineTests PRIVATE MaterialTests.cpp ObjTests.cpp RoundTripTests.cpp ThreeVnTests.cpp)
