#include <algorithm>
#include <iostream>
#include <sstream>
#include <vector>

int main() {
    auto later = [](const std::string& a, const std::string& b) { return a[0] > b[0]; };
    for (std::string line; std::getline(std::cin, line); std::cout << '\n') {
        std::vector<std::string> heap;
        std::istringstream commands(line);
        const char* comma = "";
        for (std::string command; std::getline(commands, command, ','); comma = ",") {
            std::istringstream words(command);
            std::string name;
            words >> name;
            for (std::string item; words >> item;) heap.push_back(item);
            if (name == "build") std::make_heap(heap.begin(), heap.end(), later);
            if (name == "insert") std::push_heap(heap.begin(), heap.end(), later);
            if (name == "sort") std::sort_heap(heap.begin(), heap.end(), later);
            if (name == "pop") std::pop_heap(heap.begin(), heap.end(), later), heap.pop_back();
            for (size_t at = 0; at < heap.size(); at++) std::cout << (at ? " " : comma) << heap[at];
        }
    }
}
