// PCL's ESF, VFH and RoPS of one cloud, for pcl.py and for `./run bench peers`.
//
// Input: the numbers of points, triangles and keypoints, and the support radius; then each point with its normal, each
// triangle's corners, and the keypoints. Each line after that, such as `esf 10`, computes a descriptor so many times
// and prints the last on one line.

#include <pcl/features/esf.h>
#include <pcl/features/rops_estimation.h>
#include <pcl/features/vfh.h>
#include <pcl/point_types.h>

#include <ctime>
#include <iostream>

// PCL seeds ESF with the time in seconds. This clock makes its runs differ from each other, and repeatable.
static std::time_t now = 0;
extern "C" std::time_t time(std::time_t*) noexcept { return now; }

template <typename Signature, typename Estimation>
void print(Estimation& estimation, int times) {
  pcl::PointCloud<Signature> signatures;
  for (; times > 0; --times) {
    ++now;
    estimation.compute(signatures);
  }
  for (const auto& signature : signatures) {
    for (float value : signature.histogram) std::cout << value << ' ';
  }
  std::cout << std::endl;
}

int main() {
  std::size_t point_count, triangle_count, keypoint_count;
  float radius;
  std::cin >> point_count >> triangle_count >> keypoint_count >> radius;

  auto points = pcl::make_shared<pcl::PointCloud<pcl::PointXYZ>>(point_count, 1);
  auto normals = pcl::make_shared<pcl::PointCloud<pcl::Normal>>(point_count, 1);
  Eigen::Vector3f point_sum = Eigen::Vector3f::Zero(), normal_sum = Eigen::Vector3f::Zero();
  for (std::size_t place = 0; place < point_count; ++place) {
    auto& point = (*points)[place];
    auto& normal = (*normals)[place];
    std::cin >> point.x >> point.y >> point.z >> normal.normal_x >> normal.normal_y >> normal.normal_z;
    point_sum += point.getVector3fMap();
    normal_sum += normal.getNormalVector3fMap();
  }
  std::vector<pcl::Vertices> triangles(triangle_count);
  for (auto& triangle : triangles) {
    triangle.vertices.resize(3);
    for (auto& corner : triangle.vertices) std::cin >> corner;
  }
  auto keypoints = pcl::make_shared<pcl::Indices>(keypoint_count);
  for (auto& keypoint : *keypoints) std::cin >> keypoint;

  pcl::ESFEstimation<pcl::PointXYZ, pcl::ESFSignature640> esf;
  esf.setInputCloud(points);

  pcl::VFHEstimation<pcl::PointXYZ, pcl::Normal, pcl::VFHSignature308> vfh;
  vfh.setInputCloud(points);
  vfh.setInputNormals(normals);
  vfh.setNormalizeBins(false);
  vfh.setFillSizeComponent(true);
  vfh.setNormalizeDistance(true);
  // PCL's own centroid has a fourth coordinate of 1, which gets into two lengths, and its mean normal is no unit vector.
  vfh.setUseGivenCentroid(true);
  vfh.setCentroidToUse(point_sum / point_count);
  vfh.setUseGivenNormal(true);
  vfh.setNormalToUse(normal_sum.normalized());

  pcl::ROPSEstimation<pcl::PointXYZ, pcl::Histogram<135>> rops;
  rops.setInputCloud(points);
  rops.setIndices(keypoints);
  rops.setTriangles(triangles);
  rops.setRadiusSearch(radius);
  rops.setSupportRadius(radius);
  rops.setNumberOfPartitionBins(5);
  rops.setNumberOfRotations(3);

  std::string name;
  for (int times; std::cin >> name >> times;) {
    if (name == "esf") print<pcl::ESFSignature640>(esf, times);
    if (name == "vfh") print<pcl::VFHSignature308>(vfh, times);
    if (name == "rops") print<pcl::Histogram<135>>(rops, times);
  }
}
