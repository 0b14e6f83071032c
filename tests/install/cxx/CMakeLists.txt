cmake_minimum_required(VERSION 3.22)
project(OjaEnd LANGUAGES C CXX)

find_package(HebbianLearning 1.0 REQUIRED)
add_executable(oja_end OjaEnd.cxx)
target_link_libraries(oja_end PRIVATE HebbianLearning::Filters)
