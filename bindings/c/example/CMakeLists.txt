cmake_minimum_required(VERSION 3.16)
project(walk CXX)
find_package(surefoot 0.1 REQUIRED)

add_executable(walk walk.cpp)
target_compile_features(walk PRIVATE cxx_std_17)
target_link_libraries(walk PRIVATE surefoot::static) # or surefoot::shared
