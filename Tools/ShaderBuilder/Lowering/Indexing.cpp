#include "Lowering.h"

// Indices that are known only at run time.
namespace dihedral::shaders {

namespace {

bool IsRunTimeIndex(const cModule& module, Id index) {
    return module.ConstantBits(index).empty();
}

// The type that each index of an access chain selects from.
std::vector<Id> IndexedTypes(const cModule& module, Id base, std::span<const Id> indices) {
    std::vector<Id> types;
    Id type = module.ElementOf(module.TypeOf(base));
    for (const Id index : indices) {
        types.push_back(type);
        type = module.ElementOf(type, module.KindOf(type) == spv::OpTypeStruct ? module.ConstantBits(index)[0] : 0);
    }
    return types;
}

cValue SelectPart(cValue index, std::uint32_t count, const std::function<cValue(std::uint32_t)>& part) {
    cValue chosen = part(0);
    for (std::uint32_t i = 1; i < count; ++i)
        chosen = Select(index.Equals(i), part(i), chosen);
    return chosen;
}

cValue ReplaceComponent(cValue vector, cValue index, cValue component) {
    cEmitter& emitter = vector.Emitter();
    const std::uint32_t count = emitter.Module().LengthOf(vector.Type());
    const cValue indices = index.Splat(count);
    std::vector<Id> numbers(count);
    for (std::uint32_t i = 0; i < count; ++i)
        numbers[i] = index.Like(i).Result();
    const Id places = emitter.Module().Declare(spv::OpConstantComposite, indices.Type(), numbers);
    return Select(indices.Equals(emitter.Value(places)), component.Splat(count), vector);
}

// Direct3D indexes only whole registers of an array. Microsoft's compiler refuses any other write. It makes any other
// read a dot product, in which an infinity in one component spoils the rest.
class cIndexedAccess {
public:
    cIndexedAccess(cEmitter& emitter, cValue base, std::span<const Id> indices)
        : m_emitter(emitter), m_module(emitter.Module()), m_base(base), m_indices(indices.begin(), indices.end()),
          m_types(IndexedTypes(m_module, base.Result(), indices)) {}

    cValue Load() const {
        const std::optional<std::size_t> step = FindRunTimeStep({spv::OpTypeVector, spv::OpTypeMatrix});
        if (!step)
            return m_emitter.Load(m_emitter.Chain(m_base, m_indices));
        return SelectPart(Index(*step), m_module.LengthOf(m_types[*step]),
                          [&](std::uint32_t part) { return WithConstant(*step, part).Load(); });
    }

    void Store(cValue value) const {
        if (const std::optional<std::size_t> member = FindArrayInStruct()) {
            const cValue array = PointerBefore(*member);
            const cValue copy = m_emitter.Variable(m_types[*member]);
            m_emitter.Store(copy, m_emitter.Load(array));
            cIndexedAccess(m_emitter, copy, std::span(m_indices).subspan(*member)).Store(value);
            m_emitter.Store(array, m_emitter.Load(copy));
        } else if (const std::optional<std::size_t> matrix = FindRunTimeStep({spv::OpTypeMatrix})) {
            for (std::uint32_t column = 0; column < m_module.LengthOf(m_types[*matrix]); ++column) {
                const cIndexedAccess access = WithConstant(*matrix, column);
                access.Store(Select(Index(*matrix).Equals(column), value, access.Load()));
            }
        } else if (const std::optional<std::size_t> vector = FindRunTimeStep({spv::OpTypeVector})) {
            const cValue whole = PointerBefore(*vector);
            m_emitter.Store(whole, ReplaceComponent(m_emitter.Load(whole), Index(*vector), value));
        } else {
            m_emitter.Store(m_emitter.Chain(m_base, m_indices), value);
        }
    }

private:
    std::optional<std::size_t> FindRunTimeStep(std::initializer_list<spv::Op> kinds) const {
        for (std::size_t step = 0; step < m_indices.size(); ++step) {
            if (IsRunTimeIndex(m_module, m_indices[step]) && m_module.Definition(m_types[step]).IsAnyOf(kinds))
                return step;
        }
        return std::nullopt;
    }

    // The compiler can index only an array that it keeps apart, which is one that is a whole variable.
    std::optional<std::size_t> FindArrayInStruct() const {
        const std::size_t array = FindRunTimeStep({spv::OpTypeArray}).value_or(0);
        for (std::size_t step = array; step > 0; --step) {
            if (m_module.KindOf(m_types[step - 1]) == spv::OpTypeStruct)
                return step;
        }
        return std::nullopt;
    }

    cValue Index(std::size_t step) const { return m_emitter.Value(m_indices[step]); }
    cValue PointerBefore(std::size_t step) const { return m_emitter.Chain(m_base, std::span(m_indices).first(step)); }

    cIndexedAccess WithConstant(std::size_t step, std::uint32_t index) const {
        cIndexedAccess access = *this;
        access.m_indices[step] = m_emitter.Uint(index).Result();
        return access;
    }

    cEmitter& m_emitter;
    const cModule& m_module;
    cValue m_base;
    std::vector<Id> m_indices;
    std::vector<Id> m_types;
};

// Buffers and shared variables are addressed by the byte.
bool IsInRegisters(const cModule& module, Id pointer) {
    return module.StorageOf(pointer) != spv::StorageClassWorkgroup && !module.IsInBuffer(pointer);
}

std::optional<cValue> ReplaceIndexedAccess(cEmitter& emitter, sInstruction& instruction) {
    const cModule& module = emitter.Module();
    if (!instruction.IsAnyOf({spv::OpLoad, spv::OpStore}))
        return std::nullopt;
    const sInstruction& chain = module.Definition(instruction.operands[0]);
    if (chain.operation != spv::OpAccessChain || !IsInRegisters(module, chain.result))
        return std::nullopt;
    const cIndexedAccess access(emitter, emitter.Value(chain.operands[0]), std::span(chain.operands).subspan(1));
    if (instruction.operation == spv::OpLoad)
        return access.Load();
    access.Store(emitter.Value(instruction.operands[1]));
    instruction.operation = spv::OpNop;
    return std::nullopt;
}

} // namespace

Id ClampIndex(cEmitter& emitter, Id index, Id indexedType) {
    const cModule& module = emitter.Module();
    if (!IsRunTimeIndex(module, index) || module.KindOf(indexedType) == spv::OpTypeRuntimeArray)
        return index;
    const double last = module.LengthOf(indexedType) - 1;
    const cValue value = emitter.Value(index);
    return (module.IsSigned(value.Type()) ? Call(GLSLstd450SClamp, value, {0, last})
                                          : Call(GLSLstd450UMin, value, {last}))
        .Result();
}

void ClampIndices(cModule& module) {
    Rewrite(module, [&](cEmitter& emitter, sInstruction& instruction) -> std::optional<cValue> {
        std::vector<Id>& operands = instruction.operands;
        // Mesa too can misread a component of a vector that is in no variable.
        if (instruction.operation == spv::OpVectorExtractDynamic) {
            const cValue vector = emitter.Value(operands[0]);
            return SelectPart(emitter.Value(ClampIndex(emitter, operands[1], vector.Type())),
                              module.LengthOf(vector.Type()), [&](std::uint32_t part) { return vector.Part(part); });
        }
        if (instruction.operation == spv::OpAccessChain) {
            const std::vector<Id> types = IndexedTypes(module, operands[0], std::span(operands).subspan(1));
            for (std::size_t step = 0; step < types.size(); ++step)
                operands[step + 1] = ClampIndex(emitter, operands[step + 1], types[step]);
        }
        return std::nullopt;
    });
}

void ReplaceRunTimeIndices(cModule& module) {
    Rewrite(module, ReplaceIndexedAccess);
}

} // namespace dihedral::shaders
