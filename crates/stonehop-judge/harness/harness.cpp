// Runs a C++ solution for Stonehop. The protocol is described in src/run/harness.rs.

#define _GLIBCXX_ASSERTIONS
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_EXTENSIVE
#include <vector>

// Older libstdc++ checks every vector but this one, short of a debug mode that is many times slower.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 15
template <>
inline std::vector<bool>::reference std::vector<bool>::operator[](size_type index) {
    _M_range_check(index);
    return begin()[index];
}
template <>
inline bool std::vector<bool>::operator[](size_type index) const {
    _M_range_check(index);
    return begin()[index];
}
#endif

// What LeetCode includes for a solution.
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <pthread.h>

// All of this comes before the solution, whose macros could redefine any word.
namespace stonehop {

using River = std::vector<int>;
using Solver = std::string (*)(const River&);

inline std::map<std::string, Solver> solvers;

inline bool add(const char* name, Solver solver) { return solvers.emplace(name, solver).second; }

// A new, zeroed instance for one call. The storage is reused: a member table may be many megabytes.
template <class Class>
auto fresh() {
    static void* const storage = ::operator new(sizeof(Class), std::align_val_t(alignof(Class)));
    std::memset(storage, 0, sizeof(Class));
    return std::shared_ptr<Class>(::new (storage) Class, [](Class* old) { old->~Class(); });
}

template <class Value>
std::string show(const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return std::to_string(value);
    } else if constexpr (std::is_convertible_v<Value, std::string>) {
        return '"' + std::string(value) + '"';
    } else {
        return "a value that is not a bool";
    }
}

inline void* serve(void* arguments) {
    char** args = static_cast<char**>(arguments);
    std::ifstream rivers(args[1]);
    std::ofstream replies(args[2]);
    std::cout.setstate(std::ios::failbit);
    replies << "ready" << std::endl;
    for (std::string line; std::getline(rivers, line);) {
        River river;
        for (char* next = line.data(); *next;) river.push_back(std::strtol(next, &next, 10));
        const std::clock_t began = std::clock();
        const std::string answer = solvers.at(args[3])(river);
        const long long micros = (std::clock() - began) * 1000000LL / CLOCKS_PER_SEC;
        replies << "answer " << micros << ' ' << answer << std::endl;
    }
    return nullptr;
}

}  // namespace stonehop

extern "C" const char* __asan_default_options() {
    return "detect_leaks=0:handle_abort=1:quarantine_size_mb=16:malloc_context_size=0:"
           "alloc_dealloc_mismatch=0:max_allocation_size_mb=2048:print_legend=0";
}

int main(int, char** args) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 20);
    pthread_t thread;
    return pthread_create(&thread, &attributes, stonehop::serve, args) ||
           pthread_join(thread, nullptr);
}

#ifndef STONEHOP_KEEP_STD_APART
using namespace std;
#endif

#define main stonehop_unused_main
#include "submission.cpp"
