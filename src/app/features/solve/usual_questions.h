#pragma once

#include <QString>
#include <functional>
#include <vector>

#include "analysis/solve.h"

namespace fb {

class Document;

/// A solve that is ready to run.
struct PosedQuestion {
  World world;  ///< the open one, with a slider for the unknown and any halt that shows the answer
  std::string unknown;
  double low = 0;
  double high = 0;
  Goal goal;
  RunPlan plan;
  /// If there are any, the search uses these in place of the world's. The answer is then where the run starts to end at
  /// the last of them.
  std::vector<Part> own_halts;
  bool is_a_least_value = false;
  QString if_none;
};

struct UsualQuestion {
  QString title;
  std::function<PosedQuestion()> pose;  ///< for the world as it is now. Throws InputError
};

/// What a textbook would ask of this figure.
std::vector<UsualQuestion> usual_questions(const Document& document);

/// Any thread may call it. Throws InputError and AnalysisCancelled.
Solutions answer_question(const PosedQuestion& question, Monitor& monitor);

}  // namespace fb
