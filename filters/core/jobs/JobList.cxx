#include "core/jobs/JobList.h"

namespace hebbian
{

Job FlowFieldJob();
Job FlowFieldFromPatternsJob();
Job TrajectoriesJob();
Job TrajectoriesFromPointsJob();
Job BasinsJob();
Job LandmarksJob();
Job SweepJob();
Job StabilityMapJob();
Job OnlineLearningJob();
Job PatternFileJob();
Job ImagePatchesJob();
Job NetworkJob();
Job CortexJob();

const std::vector<Job>& JobList()
{
  static const std::vector<Job> jobs = { FlowFieldJob(), FlowFieldFromPatternsJob(),
    TrajectoriesJob(), TrajectoriesFromPointsJob(), BasinsJob(), LandmarksJob(), SweepJob(),
    StabilityMapJob(), OnlineLearningJob(), PatternFileJob(), ImagePatchesJob(), NetworkJob(),
    CortexJob() };
  return jobs;
}

}
