#include "engine/dynamics/excerpt.h"

namespace fb {

/// Where a borrowed law finds its nodes under their numbers in the whole.
struct Excerpter::Bench {
  SampledMotion motions;
  std::vector<Vec2> totals;
};

namespace {

class Borrower {
 protected:
  Borrower(const System& whole, const Company& company, const std::vector<std::size_t>& nodes, Excerpter::Bench& bench)
      : company_(company), bench_(bench), size_(whole.start.phase.size()) {
    for (const std::size_t node : nodes) add_with_angle(whole, node, own_nodes_);
    for (std::size_t& node : own_nodes_) node = company.own(node);
  }

  Motion& in_whole(const Motion& motion, std::size_t place = 0) const {
    Motion& whole = bench_.motions[place];
    whole.time = motion.time;
    whole.phase.resize(size_);
    for (const std::size_t node : own_nodes_) {
      whole.position(company_.nodes[node]) = motion.position(node);
      whole.velocity(company_.nodes[node]) = motion.velocity(node);
    }
    return whole;
  }

  const Company& company_;
  Excerpter::Bench& bench_;
  std::size_t size_;
  std::vector<std::size_t> own_nodes_;
};

class BorrowedForce : public Force, Borrower {
 public:
  BorrowedForce(const System& whole, const Company& company, const AppliedForce& force, Excerpter::Bench& bench)
      : Borrower(whole, company, force.nodes, bench), law_(*force.law) {}

  [[nodiscard]] std::size_t switch_count() const override { return law_.switch_count(); }
  void choose_switches(const Motion& motion, std::span<double> switches) const override {
    law_.choose_switches(in_whole(motion), switches);
  }
  [[nodiscard]] double margin(std::size_t index, const Motion& motion, Switches switches) const override {
    return law_.margin(index, in_whole(motion), switches);
  }
  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    sink.relay(own_nodes_, company_.nodes, bench_.totals,
               [&](ForceSink& whole) { law_.apply(in_whole(motion), switches, whole); });
  }
  [[nodiscard]] double potential(const Motion& motion, Switches switches) const override {
    return law_.potential(in_whole(motion), switches);
  }
  [[nodiscard]] double dissipation(const Motion& motion, Switches switches) const override {
    return law_.dissipation(in_whole(motion), switches);
  }
  [[nodiscard]] bool follows_other_forces() const override { return law_.follows_other_forces(); }
  [[nodiscard]] bool has_detail() const override { return law_.has_detail(); }
  [[nodiscard]] Undersampling undersampling(const SampledMotion& motions, Switches switches) const override {
    for (std::size_t i = 0; i < motions.size(); ++i) in_whole(motions.at(i), i);
    return law_.undersampling(bench_.motions, switches);
  }

 private:
  const Force& law_;
};

class BorrowedConstraint : public Constraint, Borrower {
 public:
  BorrowedConstraint(const System& whole, const Company& company, const AppliedConstraint& constraint,
                     Excerpter::Bench& bench)
      : Borrower(whole, company, constraint.nodes, bench), law_(*constraint.law) {}

  [[nodiscard]] std::vector<RowLaw> rows() const override { return law_.rows(); }
  void measure(std::size_t index, const Motion& motion, Row& row) const override {
    law_.measure(index, in_whole(motion), row);
    for (Term& term : row.terms) term.node = company_.own(term.node);
  }
  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override { return law_.quantities(); }
  [[nodiscard]] double read(std::size_t quantity, const Motion& motion,
                            std::span<const RowReading> rows) const override {
    return law_.read(quantity, in_whole(motion), rows);
  }
  void remember(Motion& motion) const override {
    Motion& whole = in_whole(motion);
    law_.remember(whole);
    for (const std::size_t node : own_nodes_) motion.position(node) = whole.position(company_.nodes[node]);
  }
  [[nodiscard]] std::optional<StraightLink> as_straight_link() const override {
    const std::optional<StraightLink> link = law_.as_straight_link();
    if (!link) return std::nullopt;
    return StraightLink{company_.own(link->from), company_.own(link->to), link->length};
  }
  [[nodiscard]] std::optional<DeadEnd> dead_end(const Motion& before, const Motion& after) const override {
    std::optional<DeadEnd> end = law_.dead_end(in_whole(before), in_whole(after, 1));
    if (end) end->body = company_.own(end->body);
    return end;
  }

 private:
  const Constraint& law_;
};

// A fixed body may be in many companies at once, so its weight is in none.
class FreeWeights : public Force {
 public:
  explicit FreeWeights(const System& system) {
    for (std::size_t body = 0; body < system.body_count() && system.parameters.gravity() != 0; ++body) {
      if (system.is_free(body) && system.nodes[body].feels_gravity)
        weights_.emplace_back(body, system.nodes[body].mass * system.parameters.gravity());
    }
  }
  void apply(const Motion& /*motion*/, Switches /*switches*/, ForceSink& sink) const override {
    for (const auto& [body, weight] : weights_) sink.add(body, {0, -weight});
  }
  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    double sum = 0;
    for (const auto& [body, weight] : weights_) sum += weight * motion.position(body).y;
    return sum;
  }

 private:
  std::vector<std::pair<std::size_t, double>> weights_;
};

void add_nodes(const System& whole, const Company& company, System& system) {
  std::vector<std::size_t> groups;
  groups.reserve(company.nodes.size());
  for (const std::size_t node : company.nodes) groups.push_back(whole.nodes[node].group);
  sort_without_repeats(groups);
  system.group_count = groups.size();
  system.start.time = whole.start.time;
  system.nodes.reserve(company.nodes.size());
  for (const std::size_t node : company.nodes) {
    Particle& particle = system.nodes.emplace_back(whole.nodes[node]);
    particle.group = static_cast<std::size_t>(std::ranges::lower_bound(groups, particle.group) - groups.begin());
    particle.owner = company.own(particle.owner);
    if (particle.turning) particle.turning->node = company.own(particle.turning->node);
    if (particle.outline) {
      Surface& outline = system.outlines.emplace_back(whole.outlines[*particle.outline]);
      particle.outline = system.outlines.size() - 1;
      if (outline.frame) outline.frame->centre = system.centre_of(system.nodes.size() - 1);
    }
    system.inverse_mass.push_back(whole.inverse_mass[node]);
    system.start.phase.insert(system.start.phase.end(), {whole.start.position(node), whole.start.velocity(node)});
    if (node < whole.body_count()) system.world.bodies.push_back(whole.world.bodies[node]);
  }
}

void add_materials(const System& whole, const Company& company, System& system) {
  const std::span<const std::size_t> bodies = std::span(company.nodes).first(system.body_count());
  system.world.tracks = whole.world.tracks;
  system.surfaces.reserve(whole.surfaces.size());
  for (const Surface& surface : whole.surfaces) {
    system.surfaces.push_back({surface.track, surface.is_wire, {}, surface.material, std::nullopt, surface.varying});
    for (std::size_t body = 0; body < bodies.size(); ++body) {
      if (std::ranges::binary_search(surface.bodies, bodies[body])) system.surfaces.back().bodies.push_back(body);
    }
  }
  for (const std::size_t body : bodies) {
    for (auto pair = whole.exceptions.lower_bound({body_ref(body), {}});
         pair != whole.exceptions.end() && pair->first.first == body_ref(body); ++pair) {
      const PartRef other = pair->first.second;
      if (other.section != Section::Bodies || company.has(other.index))
        system.exceptions[{company.own(body_ref(body)), company.own(other)}] = pair->second;
    }
  }
  system.body_contact = whole.body_contact;
  system.has_smooth_corners = whole.has_smooth_corners;
}

void add_force(System& system, AppliedForce force) {
  force.window = system.switch_count;
  force.switches = {force.window + 1, force.law->switch_count()};
  system.switch_count += 1 + force.switches.count;
  system.force_order.push_back(system.forces.size());
  system.forces.push_back(std::move(force));
}

}  // namespace

Excerpter::Excerpter(const System& whole)
    : whole_(whole),
      bench_(std::make_unique<Bench>(Bench{.totals = std::vector<Vec2>(whole.nodes.size())})),
      waits_for_lift_off_(
          std::ranges::any_of(whole.halts, [](const Halt& halt) { return halt.event == EventKind::LiftOff; })) {}

Excerpter::~Excerpter() = default;

bool Excerpter::can_cut(const System& whole) {
  const auto has_a_free_body = [&](const auto& element) {
    return std::ranges::any_of(element.nodes, [&](std::size_t node) { return whole.is_free(node); });
  };
  const auto is_local = [&](const AppliedForce& force) {
    return force.label.kind == ForceKind::Weight || has_a_free_body(force);
  };
  const auto turns_in_place = [&](const Particle& node) {
    return node.turning && whole.is_free(node.turning->node) && !whole.is_free(node.owner.index);
  };
  return whole.prescribed.empty() && whole.burning.empty() && whole.solids.empty() && whole.actions.empty() &&
         std::ranges::all_of(whole.forces, is_local) && std::ranges::all_of(whole.constraints, has_a_free_body) &&
         std::ranges::none_of(whole.nodes,
                              [&](const Particle& node) { return node.thrust != 0 || turns_in_place(node); }) &&
         std::ranges::none_of(whole.surfaces, [](const Surface& surface) { return surface.frame.has_value(); }) &&
         std::ranges::none_of(whole.exceptions, [](const auto& pair) { return pair.second.sticks; });
}

std::unique_ptr<const System> Excerpter::cut(const Company& company) {
  auto system = std::make_unique<System>(whole_.parameters);
  system->world.settings = whole_.world.settings;
  system->solver = whole_.solver;
  system->nominal_length = whole_.nominal_length;
  add_nodes(whole_, company, *system);
  add_materials(whole_, company, *system);
  for (const std::size_t index : company.forces) {
    const AppliedForce& force = whole_.forces[index];
    add_force(*system, {std::make_unique<BorrowedForce>(whole_, company, force, *bench_),
                        {force.label.kind, PartRef{Section::Forces, system->forces.size()}},
                        force.from,
                        force.until});
    for (const std::size_t node : force.nodes) system->forces.back().nodes.push_back(company.own(node));
    system->world.forces.push_back(whole_.world.forces[index]);
  }
  add_force(*system, {std::make_unique<FreeWeights>(*system), {ForceKind::Weight}});
  std::stable_partition(system->force_order.begin(), system->force_order.end(),
                        [&](std::size_t index) { return !system->forces[index].law->follows_other_forces(); });
  for (const std::size_t index : company.constraints) {
    const AppliedConstraint& constraint = whole_.constraints[index];
    system->constraints.push_back({std::make_unique<BorrowedConstraint>(whole_, company, constraint, *bench_),
                                   company.own(constraint.part), constraint.rows, system->constraint_row_count()});
    system->world.constraints.push_back(whole_.world.constraints[index]);
  }
  // Lift-offs are logged only if something waits for one.
  if (waits_for_lift_off_) system->halts.push_back({.event = EventKind::LiftOff});
  return system;
}

}  // namespace fb
