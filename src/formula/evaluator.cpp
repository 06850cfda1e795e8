#include "formula/evaluator.h"

#include <muParserBase.h>

#include <deque>
#include <map>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "formula/operations.h"

// muparser sees only brackets, + - * /, our own functions, and numbered cells that hold the constants, the variables
// and the branches that are used twice. "c2=f16(c0*c1),(c2*c2)" is sin(2x)·sin(2x).
namespace fb {
namespace {

std::string cell_name(std::size_t cell) { return "c" + std::to_string(cell); }
std::string function_name(Operation operation) { return "f" + std::to_string(static_cast<int>(operation)); }

// muparser with none of its own functions, constants or number syntax.
class BareParser final : public mu::ParserBase {
 public:
  BareParser() {
    DefineNameChars("cf0123456789");
    DefineOprtChars("+-*/");
    DefineInfixOprtChars("-");
    EnableOptimizer(false);  // It reorders arithmetic, so that sqrt((3 - x)/10) is NaN at 3.
  }

 private:
  void InitCharSets() override {}
  void InitFun() override {}
  void InitConst() override {}
  void InitOprt() override {}
};

// Text for muparser, and what it mentions.
struct Script {
  std::string text;
  std::set<std::size_t> cells;
  std::set<Operation> functions;

  void append(Script other) {
    text += other.text;
    cells.merge(other.cells);
    functions.merge(other.functions);
  }
};

// Turns a tree into scripts to be run in order, each short enough for muparser.
class ScriptWriter {
 public:
  std::vector<Script> scripts;
  std::vector<double> cells;
  std::map<std::size_t, std::size_t> cell_of_slot;

  explicit ScriptWriter(const Node& root) {
    count_uses(root);
    add_statement(script_of(root));
  }

 private:
  static constexpr std::size_t longest_branch = 1000;
  static constexpr std::size_t longest_script = 4900;

  static Script reading(std::size_t cell) { return {cell_name(cell), {cell}, {}}; }

  std::size_t new_cell(double value) {
    cells.push_back(value);
    return cells.size() - 1;
  }

  void count_uses(const Node& node) {
    if (++uses_[&node] > 1) return;
    for (const Expression& argument : node.arguments) count_uses(*argument);
  }

  void add_statement(Script statement) {
    if (scripts.empty() || scripts.back().text.size() + statement.text.size() > longest_script) {
      scripts.emplace_back();
    } else {
      scripts.back().text += ',';
    }
    scripts.back().append(std::move(statement));
  }

  Script script_of(const Node& node) {
    if (node.operation == Operation::Name) throw std::logic_error("the name " + node.name + " is not bound");
    if (node.operation == Operation::Number) return reading(new_cell(node.number));
    if (node.operation == Operation::Variable) {
      if (!cell_of_slot.contains(node.slot)) cell_of_slot[node.slot] = new_cell(0);
      return reading(cell_of_slot[node.slot]);
    }
    if (const auto found = stored_.find(&node); found != stored_.end()) return reading(found->second);
    Script script = operation_script(node);
    if (uses_[&node] == 1 && script.text.size() <= longest_branch) return script;

    const std::size_t cell = stored_[&node] = new_cell(0);
    script.text.insert(0, cell_name(cell) + "=");
    script.cells.insert(cell);
    add_statement(std::move(script));
    return reading(cell);
  }

  Script operation_script(const Node& node) {
    const bool built_in = node.operation >= Operation::Add && node.operation <= Operation::Divide;
    Script script = built_in ? Script{"("} : Script{function_name(node.operation) + "(", {}, {node.operation}};
    for (std::size_t index = 0; index < node.arguments.size(); ++index) {
      if (index > 0) script.text += built_in ? rule_of(node.operation).text : ",";
      script.append(script_of(*node.arguments[index]));
    }
    script.text += ')';
    return script;
  }

  std::unordered_map<const Node*, std::size_t> uses_;
  std::unordered_map<const Node*, std::size_t> stored_;
};

}  // namespace

struct Evaluator::Machine {
  std::vector<double> cells;                                // The parsers point into it.
  std::vector<std::pair<std::size_t, std::size_t>> inputs;  // slot and cell
  std::deque<BareParser> parsers;                           // None for a lone number or variable, which is cell 0.
};

Evaluator::Evaluator(const Expression& bound) : machine_(std::make_unique<Machine>()) {
  ScriptWriter writer(*bound);
  machine_->cells = std::move(writer.cells);
  machine_->inputs.assign(writer.cell_of_slot.begin(), writer.cell_of_slot.end());
  if (bound->arguments.empty()) return;
  try {
    for (const Script& script : writer.scripts) {
      BareParser& parser = machine_->parsers.emplace_back();
      for (const std::size_t cell : script.cells) parser.DefineVar(cell_name(cell), &machine_->cells[cell]);
      for (const Operation operation : script.functions) {
        std::visit([&](auto function) { parser.DefineFun(function_name(operation), function); },
                   rule_of(operation).function);
      }
      parser.SetExpr(script.text);
      parser.Eval();  // The first evaluation compiles, so later ones cannot throw.
    }
  } catch (const mu::ParserError& error) {
    throw std::logic_error("muparser refused a formula: " + error.GetMsg());
  }
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

double Evaluator::operator()(std::span<const double> variables) const {
  for (const auto& [slot, cell] : machine_->inputs) machine_->cells[cell] = variables[slot];
  double result = machine_->cells.front();
  for (const BareParser& parser : machine_->parsers) result = parser.Eval();
  return result;
}

}  // namespace fb
