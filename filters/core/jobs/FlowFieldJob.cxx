#include "core/datasets/FlowImage.h"
#include "core/jobs/Job.h"
#include "core/model/ModelCache.h"

namespace hebbian
{
namespace
{

void DescribeFlowField(const Request& request)
{
  AnnounceFlowImage(request, SharedModel(request.Settings<Parameters>()));
}

void ComputeFlowField(const Request& request)
{
  WriteFlowImage(request, SharedModel(request.Settings<Parameters>()));
}

}

Job FlowFieldJob()
{
  Job job;
  job.Name = "FlowField";
  job.Outputs = { { "Flow Field", ImageData } };
  job.Defaults = DefaultsOf<Parameters, FlowSettings>();
  job.Compute = ComputeFlowField;
  job.Describe = DescribeFlowField;
  return job;
}

}
