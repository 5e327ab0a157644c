target_sources(EngineTests PRIVATE ComparisonTests.cpp DdsTests.cpp ImageBytes.h ImageFileTests.cpp ImageTests.cpp
    VariantTests.cpp)
