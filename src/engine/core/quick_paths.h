#pragma once

namespace fb {

/// Whether a run may take the quick paths that stand in for the general ones. Tests compare the two.
enum class QuickPaths { On, Off };

}  // namespace fb
