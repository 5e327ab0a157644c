#include "../Spirv/cConstructs.h"
#include "Lowering.h"

#include <Dihedral/Engine/cResult.h>

#include <algorithm>
#include <cmath>

// Local and private arrays. Direct3D gives an invocation 4,096 registers, and each element of an array takes a whole
// one.
namespace dihedral::shaders {

namespace {

// The rest are left for the compiler's own values.
constexpr std::uint64_t arrayRegisterLimit = 4000;
// Smaller variables are not counted: the compiler shares their registers between scopes.
constexpr std::uint64_t smallestCountedArray = 64;

std::uint64_t RegistersOfVariable(const cModule& module, Id variable) {
    return RegistersOf(module, module.ElementOf(module.TypeOf(variable)));
}

bool IsLocal(const cModule& module, Id pointer) {
    return module.StorageOf(pointer) == spv::StorageClassFunction ||
           module.StorageOf(pointer) == spv::StorageClassPrivate;
}

bool HoldsArray(const cModule& module, Id type) {
    if (module.KindOf(type) != spv::OpTypeStruct)
        return module.KindOf(type) == spv::OpTypeArray;
    return std::ranges::any_of(module.Definition(type).operands, [&](Id member) { return HoldsArray(module, member); });
}

// The largest comes first.
std::vector<Id> FindLargeVariables(const cModule& module) {
    std::vector<Id> variables;
    const auto consider = [&](const sInstruction& declaration) {
        if (declaration.operation == spv::OpVariable && IsLocal(module, declaration.result) &&
            RegistersOfVariable(module, declaration.result) >= smallestCountedArray)
            variables.push_back(declaration.result);
    };
    std::for_each(module.Declarations().begin(), module.Declarations().end(), consider);
    for (const sFunction& function : module.Functions())
        std::for_each(function.variables.begin(), function.variables.end(), consider);
    std::stable_sort(variables.begin(), variables.end(),
                     [&](Id a, Id b) { return RegistersOfVariable(module, a) > RegistersOfVariable(module, b); });
    return variables;
}

// Turns an array of scalars, of any number of dimensions, into one with four of them in each element.
class cArrayPacker {
public:
    cArrayPacker(cModule& module, Id variable) : m_module(module), m_variable(variable) {
        for (m_scalar = module.ElementOf(module.TypeOf(variable)); module.KindOf(m_scalar) == spv::OpTypeArray;
             m_scalar = module.ElementOf(m_scalar))
            m_lengths.push_back(module.LengthOf(m_scalar));
    }

    bool CanPack() const {
        bool canPack = m_module.ElementOf(m_scalar) == m_scalar && m_module.Definition(m_variable).operands.size() == 1;
        ForEachUse([&](const sInstruction& use) {
            const bool isElement = use.operation == spv::OpAccessChain && use.operands.size() == m_lengths.size() + 1;
            canPack &= isElement || (use.operation == spv::OpStore &&
                                     m_module.Definition(use.operands[1]).operation == spv::OpConstantComposite);
        });
        return canPack;
    }

    void Pack() {
        const double length = std::ceil(static_cast<double>(RegistersOfVariable(m_module, m_variable)) / 4);
        const Id type = m_module.Declare(spv::OpTypeArray, 0,
                                         {m_module.Vector(m_scalar, 4), m_module.Constant(m_module.Uint(), length)});
        m_module.Retype(m_variable, type);
        Rewrite(m_module, [&](cEmitter& emitter, sInstruction& instruction) {
            if (instruction.operation == spv::OpStore && instruction.operands[0] == m_variable)
                instruction.operands[1] = PackConstant(instruction.operands[1], type);
            if (instruction.operation == spv::OpAccessChain && instruction.operands[0] == m_variable)
                instruction.operands = PackChain(emitter, instruction.operands);
            return std::nullopt;
        });
    }

    void ForEachUse(const std::function<void(const sInstruction&)>& visit) const {
        for (const sFunction& function : m_module.Functions()) {
            function.ForEachInstruction([&](const sInstruction& instruction) {
                for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
                    if (instruction.operands[i] == m_variable && instruction.IsIdOperand(i))
                        visit(instruction);
                }
            });
        }
    }

private:
    std::vector<Id> PackChain(cEmitter& emitter, const std::vector<Id>& chain) const {
        cValue place = emitter.Value(chain[1]).AsUint();
        for (std::size_t axis = 1; axis < m_lengths.size(); ++axis)
            place = place * m_lengths[axis] + emitter.Value(chain[axis + 1]).AsUint();
        return {m_variable, (place >> 2).Result(), (place & 3).Result()};
    }

    void ListScalars(Id constant, std::vector<Id>& scalars) const {
        if (m_module.TypeOf(constant) == m_scalar) {
            scalars.push_back(constant);
            return;
        }
        for (const Id part : m_module.Definition(constant).operands)
            ListScalars(part, scalars);
    }

    Id PackConstant(Id constant, Id type) const {
        std::vector<Id> scalars;
        ListScalars(constant, scalars);
        scalars.resize(std::size_t{m_module.LengthOf(type)} * 4, m_module.Constant(m_scalar, 0));
        std::vector<Id> vectors;
        for (auto four = scalars.begin(); four != scalars.end(); four += 4)
            vectors.push_back(m_module.Declare(spv::OpConstantComposite, m_module.ElementOf(type), {four, four + 4}));
        return m_module.Declare(spv::OpConstantComposite, type, std::move(vectors));
    }

    cModule& m_module;
    Id m_variable;
    Id m_scalar = 0;
    std::vector<std::uint32_t> m_lengths;
};

} // namespace

std::uint64_t RegistersOf(const cModule& module, Id type) {
    constexpr std::uint64_t farTooMany = std::uint64_t{1} << 31;
    std::uint64_t registers = 1;
    if (module.KindOf(type) == spv::OpTypeStruct) {
        registers = 0;
        for (const Id member : module.Definition(type).operands)
            registers += RegistersOf(module, member);
    } else if (module.Definition(type).IsAnyOf({spv::OpTypeArray, spv::OpTypeMatrix})) {
        registers = module.LengthOf(type) * RegistersOf(module, module.ElementOf(type));
    }
    return std::min(registers, farTooMany);
}

cReach ArrayWritesOf(const cModule& module) {
    const auto writesArray = [&module](const sInstruction& store) {
        if (store.operation != spv::OpStore)
            return false;
        const Id variable = module.RootOf(store.operands[0]);
        const Id type = module.ElementOf(module.TypeOf(variable));
        if (module.StorageOf(variable) == spv::StorageClassOutput)
            return module.KindOf(type) == spv::OpTypeArray;
        // glslang reads a constant table through a variable of this name, which SPIRV-Cross makes constant again.
        return IsLocal(module, variable) && HoldsArray(module, type) && module.NameOf(variable) != "indexable";
    };
    return {module, writesArray};
}

void FitArraysInRegisters(cModule& module) {
    const std::vector<Id> variables = FindLargeVariables(module);
    const auto total = [&] {
        std::uint64_t registers = 0;
        for (const Id variable : variables)
            registers += RegistersOfVariable(module, variable);
        return registers;
    };
    for (const Id variable : variables) {
        if (cArrayPacker packer(module, variable); total() > arrayRegisterLimit && packer.CanPack())
            packer.Pack();
    }
    if (total() <= arrayRegisterLimit)
        return;
    const Id largest = FindLargeVariables(module).front();
    sPlace place;
    cArrayPacker(module, largest).ForEachUse([&](const sInstruction& use) { place = use.place; });
    throw sUntranslatable{place, Concat("with ", module.NameOf(largest), ", local arrays take ", total(),
                                        " vectors, past Direct3D's limit of ", arrayRegisterLimit, "; use a buffer")};
}

} // namespace dihedral::shaders
