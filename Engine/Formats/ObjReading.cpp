#include "ObjReading.h"

#include "../Geometry/LargeArrays.h"
#include "../Geometry/cCornerTable.h"
#include "../Geometry/cNormalGenerator.h"
#include "cObjBlockCutter.h"
#include "sPipeline.h"

#include <Dihedral/Engine/Log.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace dihedral {
namespace {

constexpr std::uint64_t objBytesPerThread = 128 << 10;
constexpr unsigned maxObjThreads = 8;         // Reading and committing are serial, so more would only wait.
constexpr std::uint32_t maxFacesInRun = 4096; // Runs are the units of later parallel work.

/// Numbers names in order of first use.
class cNameList {
public:
    explicit cNameList(std::vector<sObjName>& names) : m_names(names) {}

    void Select(std::string_view name, std::uint64_t line) {
        m_selected = {std::string(name), line};
        m_number = noIndex;
    }

    std::uint32_t Use() {
        if (m_number == noIndex) {
            const auto [entry, isNew] =
                m_numbers.try_emplace(m_selected.text, static_cast<std::uint32_t>(m_names.size()));
            if (isNew)
                m_names.push_back(m_selected);
            m_number = entry->second;
        }
        return m_number;
    }

private:
    std::vector<sObjName>& m_names;
    std::map<std::string, std::uint32_t> m_numbers;
    sObjName m_selected;
    std::uint32_t m_number = noIndex;
};

/// Joins parsed blocks, in order.
class cObjAssembler {
public:
    cObjAssembler(const sByteSource& source, sObjContents& contents)
        : m_source(source), m_contents(contents), m_materials(contents.materials), m_groups(contents.groups),
          m_libraries(contents.libraries) {}

    std::uint64_t BytesDone() const { return m_bytesDone; }

    cResult Add(sObjBlock& block) {
        if (!block.result)
            return At(m_firstLine + block.lineCount, block.result);
        m_bytesDone += block.textSize;
        const sCorner before = Counts();
        if (!block.colors.empty()) {
            MakeRoom(m_contents.colors, before.position - m_contents.colors.size() + block.colors.size(), block);
            m_contents.colors.resize(before.position, glm::vec4(-1));
        }
        AppendList(m_contents.colors, block.colors, block);
        AppendList(m_contents.paint, block.paint, block);
        AppendList(m_contents.positions, block.positions, block);
        AppendList(m_contents.normals, block.normals, block);
        AppendList(m_contents.uvs, block.uvs, block);
        m_contents.hasUnusableNormal |= block.hasUnusableNormal;

        const std::size_t newTriangles = block.corners.size() - 2 * block.faces.size();
        const sCorner counts = Counts();
        if (std::max<std::size_t>({counts.position, counts.normal, counts.uv,
                                   m_contents.indices.size() / 3 + newTriangles}) > ModelLimits::elements)
            return PastLimit(ModelLimits::elements, "positions, normals, UVs or triangles");
        for (const sIndexKind& kind : indexKinds)
            if (block.countsNeeded.*kind.member > counts.*kind.member)
                DIHEDRAL_TRY(ResolveIndices(block, kind, before.*kind.member));
        if (!block.faces.empty()) {
            m_table.AllowPositions(std::max(counts.position, m_countsPromised.position));
            MakeRoom(m_contents.indices, 3 * newTriangles, block);
        }
        AddRuns(block);
        AddFans(block, newTriangles);
        if (m_contents.materials.size() > ModelLimits::materials)
            return PastLimit(ModelLimits::materials, "materials");
        if (m_contents.libraries.size() > ModelLimits::materialLibraries)
            return PastLimit(ModelLimits::materialLibraries, "material libraries");
        if (block.lineWithZeroIndex != noIndex && m_lineWithZeroIndex == 0)
            m_lineWithZeroIndex = m_firstLine + block.lineWithZeroIndex;
        m_firstLine += block.lineCount;
        return {};
    }

    cResult Finish() {
        m_contents.vertices = m_table.Finish();
        ForgetUnlisted(&sCorner::normal);
        ForgetUnlisted(&sCorner::uv);
        const sPromise* broken = nullptr;
        for (const sPromise& promise : m_promises)
            if (promise.index >= Counts().*promise.kind->member && (!broken || promise.line < broken->line))
                broken = &promise;
        if (broken)
            return OutOfRange(broken->line, *broken->kind, broken->index + 1,
                              Concat("the file has ", Counts().*broken->kind->member));
        if (m_contents.runs.empty())
            return cResult::Failure(eResult::InvalidFile, m_source.name, ": has no faces (no line begins with \"f\")");
        if (m_lineWithZeroIndex != 0)
            Log(eLogLevel::Warning, Concat(m_source.name, ':', m_lineWithZeroIndex,
                                           ": indices count from 1, so a normal or UV index of 0 is read as none"));
        return {};
    }

private:
    struct sIndexKind {
        std::uint32_t sCorner::*member;
        const char* name;
    };
    static constexpr sIndexKind indexKinds[] = {
        {&sCorner::position, "position"}, {&sCorner::normal, "normal"}, {&sCorner::uv, "UV"}};

    /// An index of something that the file has yet to list.
    struct sPromise {
        const sIndexKind* kind;
        std::uint32_t index;
        std::uint64_t line;
    };

    sCorner Counts() const {
        return {static_cast<std::uint32_t>(m_contents.positions.size()),
                static_cast<std::uint32_t>(m_contents.normals.size()),
                static_cast<std::uint32_t>(m_contents.uvs.size())};
    }

    // Tools that strip a file's normals or UVs often leave the indices. With none listed, none can be mistaken.
    void ForgetUnlisted(std::uint32_t sCorner::*member) {
        if (Counts().*member != 0 || m_countsPromised.*member == 0)
            return;
        const auto isOfKind = [&](const sPromise& promise) { return promise.kind->member == member; };
        const sPromise& first = *std::find_if(m_promises.begin(), m_promises.end(), isOfKind);
        Log(eLogLevel::Warning, Concat(m_source.name, ':', first.line, ": the file lists no ", first.kind->name,
                                       "s, so their indices are ignored"));
        std::erase_if(m_promises, isOfKind);
        for (sCorner& vertex : m_contents.vertices)
            vertex.*member = noIndex;
    }

    cResult At(std::uint64_t line, const cResult& failure) const { return failure.Within(m_source.name, ':', line); }

    cResult PastLimit(std::uint32_t limit, const char* what) const {
        return cResult::Failure(eResult::LimitExceeded, m_source.name, ": is past the limit of ", limit, ' ', what);
    }

    cResult OutOfRange(std::uint64_t line, const sIndexKind& kind, std::int64_t index, const std::string& why) const {
        return At(line, cResult::Failure(eResult::InvalidFile, kind.name, " index ", index, " is out of range: ", why));
    }

    // Growing copies the list, so guess its final size as if the rest of the file were like this block. Pages that
    // are never touched cost only address space, which the cap keeps in proportion.
    template <typename T>
    void MakeRoom(std::vector<T>& list, std::size_t added, const sObjBlock& block) const {
        const std::size_t needed = list.size() + added;
        if (needed <= list.capacity())
            return;
        const std::uint64_t bytesLeft = m_source.size - std::min<std::uint64_t>(m_source.size, m_bytesDone);
        const std::uint64_t guess = needed + std::max<std::uint64_t>(bytesLeft * added / block.textSize, needed / 2);
        const std::uint64_t cap =
            std::max<std::uint64_t>((32 << 20) / sizeof(T), std::uint64_t{needed} * sizeof(void*) / 2);
        ReserveLarge(list, bytesLeft == 0 ? needed : static_cast<std::size_t>(std::min(guess, cap)));
    }

    template <typename T>
    void AppendList(std::vector<T>& list, const std::vector<T>& added, const sObjBlock& block) const {
        MakeRoom(list, added.size(), block);
        list.insert(list.end(), added.begin(), added.end());
    }

    // Makes negative indices absolute, and notes those that point ahead.
    cResult ResolveIndices(sObjBlock& block, const sIndexKind& kind, std::uint32_t countBefore) {
        const std::uint32_t count = Counts().*kind.member;
        // No line that lists an element is shorter than "vt 0" and its end.
        const std::uint64_t mostPossible = std::max<std::uint64_t>(m_source.size / 5, 1 << 16);
        std::uint32_t& promised = m_countsPromised.*kind.member;
        sCorner* corner = block.corners.data();
        for (const auto& [cornerCount, line] : block.faces) {
            for (const sCorner* const end = corner + cornerCount; corner != end; ++corner) {
                std::uint32_t& index = corner->*kind.member;
                if (index == noIndex || index < std::max(count, promised))
                    continue;
                if (index >= ModelLimits::elements) {
                    index += countBefore - relativeIndexOrigin;
                    if (index >= count)
                        return At(m_firstLine + line, cResult::Failure(eResult::InvalidFile, "a negative ", kind.name,
                                                                       " index is out of range: it reaches ", 0 - index,
                                                                       " before the first"));
                } else if (index >= mostPossible) {
                    return OutOfRange(m_firstLine + line, kind, index + 1, "the file is too short to have so many");
                } else {
                    m_promises.push_back({&kind, index, m_firstLine + line});
                    promised = index + 1;
                }
            }
        }
        return {};
    }

    void Apply(const sObjBlock::sDirective& directive) {
        const std::uint64_t line = m_firstLine + directive.line;
        switch (directive.kind) {
        case sObjBlock::eDirective::Material: m_materials.Select(directive.name, line); break;
        case sObjBlock::eDirective::Group: m_groups.Select(directive.name, line); break;
        case sObjBlock::eDirective::Smoothing: m_smoothingGroup = directive.smoothingGroup; break;
        case sObjBlock::eDirective::Library:
            m_libraries.Select(directive.name, line);
            m_libraries.Use();
            break;
        }
    }

    void AddRuns(const sObjBlock& block) {
        auto directive = block.directives.begin();
        auto firstIndex = static_cast<std::uint32_t>(m_contents.indices.size());
        for (std::uint32_t face = 0;;) {
            for (; directive != block.directives.end() && directive->facesBefore == face; ++directive)
                Apply(*directive);
            if (face == block.faces.size())
                return;
            sFaceRun run{firstIndex,      0, block.faces[face].cornerCount, m_materials.Use(), m_groups.Use(),
                         m_smoothingGroup};
            const std::size_t end = directive != block.directives.end() ? directive->facesBefore : block.faces.size();
            for (; face < end && block.faces[face].cornerCount == run.cornerCount && run.faceCount < maxFacesInRun;
                 ++face)
                ++run.faceCount;
            firstIndex += run.IndexCount();
            m_contents.runs.push_back(run);
        }
    }

    void AddFans(const sObjBlock& block, std::size_t triangles) {
        const std::size_t first = m_contents.indices.size();
        m_contents.indices.resize(first + 3 * triangles);
        std::uint32_t* out = m_contents.indices.data() + first;
        const sCorner* corner = block.corners.data();
        for (const sObjBlock::sFace& face : block.faces) {
            const sCorner* const end = corner + face.cornerCount;
            const std::uint32_t hub = m_table.Add(*corner++);
            for (std::uint32_t previous = m_table.Add(*corner++); corner != end; out += 3) {
                out[0] = hub;
                out[1] = previous;
                out[2] = previous = m_table.Add(*corner++);
            }
        }
    }

    const sByteSource& m_source;
    sObjContents& m_contents;
    cCornerTable m_table;
    cNameList m_materials;
    cNameList m_groups;
    cNameList m_libraries;
    std::uint32_t m_smoothingGroup = creasedGroup;
    std::vector<sPromise> m_promises; ///< Only those past all before them: the first to be broken is one of these.
    sCorner m_countsPromised{0, 0, 0};
    std::uint64_t m_firstLine = 1;
    std::uint64_t m_lineWithZeroIndex = 0;
    std::atomic<std::uint64_t> m_bytesDone = 0;
};

unsigned ChooseObjThreads(std::uint64_t size, unsigned wanted) {
    if (wanted == 0 && size >= 2 * objBytesPerThread)
        wanted = static_cast<unsigned>(
            std::min<std::uint64_t>(size / objBytesPerThread, std::thread::hardware_concurrency()));
    return std::clamp(wanted, 1u, maxObjThreads);
}

} // namespace

sByteSource SourceInMemory(std::string_view text, const std::filesystem::path& name) {
    const auto readNext = [text](std::span<char> bytes) mutable {
        text.remove_prefix(text.copy(bytes.data(), bytes.size()));
        return cResult{};
    };
    return {name, text.size(), readNext};
}

cResult ReadObjContents(const sByteSource& source, const sReadOptions& options, sObjContents& contents) {
    contents.threads = ChooseObjThreads(source.size, options.threads);
    std::vector<sObjBlock> blocks(contents.threads == 1 ? 1 : 2 * contents.threads);
    cObjBlockCutter cutter(source);
    cObjAssembler assembler(source, contents);
    DIHEDRAL_TRY(RunPipeline({
        .threads = contents.threads,
        .slots = blocks.size(),
        .read = [&](std::size_t slot, bool& isLast) { return cutter.Read(blocks[slot], isLast); },
        .process =
            [&](std::size_t slot) {
                if (blocks[slot].result)
                    ParseObjBlock(blocks[slot], options.positionsOnly);
            },
        .commit = [&](std::size_t slot) { return assembler.Add(blocks[slot]); },
        .afterCallersItem =
            [&] {
                if (options.progress)
                    options.progress(static_cast<float>(assembler.BytesDone()) / static_cast<float>(source.size + 1));
            },
    }));
    return assembler.Finish();
}

} // namespace dihedral
