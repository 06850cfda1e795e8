#include "engine/integrators/sparsity.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "numerics/ordering.h"

namespace fb {
namespace {

using Edges = std::vector<std::pair<std::size_t, std::size_t>>;

// The free nodes of each block.
std::vector<std::vector<std::size_t>> nodes_by_block(const System& system, std::span<const Island> islands) {
  boost::disjoint_sets_with_storage<> sets(system.nodes.size());
  for (std::size_t node = 0; node < system.nodes.size(); ++node) {
    if (const std::optional<Turning>& turning = system.nodes[node].turning) sets.union_set(node, turning->node);
  }
  for (const Island& island : islands) {
    for (const std::size_t node : island.free_nodes()) sets.union_set(island.free_nodes().front(), node);
  }
  std::vector<std::vector<std::size_t>> blocks(system.nodes.size());
  for (std::size_t node = 0; node < system.nodes.size(); ++node) {
    if (system.is_free(node)) blocks[sets.find_set(node)].push_back(node);
  }
  std::erase_if(blocks, [](const std::vector<std::size_t>& nodes) { return nodes.empty(); });
  return blocks;
}

Edges edges_between(const System& system, const std::vector<std::vector<std::size_t>>& blocks) {
  std::vector<std::size_t> block_of(system.nodes.size(), blocks.size());
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (const std::size_t node : blocks[block])
      block_of[node] = block_of[system.nodes[node].is_angle ? system.nodes[node].owner.index : node] = block;
  }
  Edges edges;
  for (const AppliedForce& force : system.forces) {
    for (const std::size_t one : force.nodes) {
      for (const std::size_t other : force.nodes) {
        if (block_of[one] < block_of[other] && block_of[other] < blocks.size())
          edges.emplace_back(block_of[one], block_of[other]);
      }
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

std::vector<std::vector<std::size_t>> colours_of(const std::vector<Sparsity::Block>& blocks) {
  std::vector<std::vector<std::size_t>> colours;
  std::vector<std::size_t> colour_of(blocks.size());
  std::vector<std::size_t> taken_from(blocks.size() + 1, blocks.size());
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (const std::size_t neighbour : blocks[block].neighbours) {
      for (const std::size_t rival : blocks[neighbour].neighbours) {
        if (rival < block) taken_from[colour_of[rival]] = block;
      }
    }
    while (taken_from[colour_of[block]] == block) ++colour_of[block];
    colours.resize(std::max(colours.size(), colour_of[block] + 1));
    colours[colour_of[block]].push_back(block);
  }
  return colours;
}

// In multiplications. An implicit step takes about three rounds, and a matrix lasts for about two steps.
double implicit_cost(const Sparsity& sparsity, const System& system, std::span<const Island> islands) {
  const auto freedoms = static_cast<double>(sparsity.freedoms.size());
  double evaluation = 100 + 10 * freedoms + 20 * static_cast<double>(system.forces.size());
  for (const Island& island : islands) evaluation += 100 * static_cast<double>(island.points.size());
  double solving = 200 * freedoms;
  double factoring = 0;
  for (std::size_t row = 0; row < sparsity.first.size(); ++row) {
    const auto width = static_cast<double>(row - sparsity.first[row]);
    solving += 16 * width;
    factoring += 8 * width * width;
  }
  for (const std::vector<std::size_t>& colour : sparsity.colours) {
    const Sparsity::Block& block = sparsity.blocks[colour.front()];
    factoring += 2 * evaluation * static_cast<double>(block.end - block.begin);
  }
  return (3 * (7 * evaluation + solving) + factoring / 2) / (16 * evaluation);
}

}  // namespace

Sparsity::Sparsity(const System& system, std::span<const Island> islands) {
  const std::vector<std::vector<std::size_t>> nodes = nodes_by_block(system, islands);
  const Edges edges = edges_between(system, nodes);
  const std::vector<std::size_t> places = narrow_band_places(nodes.size(), edges);
  std::vector<std::size_t> order(nodes.size());
  for (std::size_t block = 0; block < nodes.size(); ++block) order[places[block]] = block;
  for (const std::size_t block : order) {
    const std::size_t begin = freedoms.size();
    for (const std::size_t node : nodes[block]) {
      freedoms.push_back({node, &Vec2::x});
      if (!system.nodes[node].is_angle) freedoms.push_back({node, &Vec2::y});
    }
    blocks.push_back({begin, freedoms.size(), {places[block]}});
  }
  for (const auto& [one, other] : edges) {
    blocks[places[one]].neighbours.push_back(places[other]);
    blocks[places[other]].neighbours.push_back(places[one]);
  }
  for (const Block& block : blocks) first.resize(block.end, blocks[std::ranges::min(block.neighbours)].begin);
  for (std::size_t row = 0; row < first.size(); ++row) envelope += row - first[row];
  colours = colours_of(blocks);
  cost = implicit_cost(*this, system, islands);
}

}  // namespace fb
