package main

import (
	"bufio"
	"container/heap"
	"fmt"
	"os"
	"strconv"
	"strings"
)

type items []string

func (h items) Len() int           { return len(h) }
func (h items) Less(a, b int) bool { return h[a][0] < h[b][0] }
func (h items) Swap(a, b int)      { h[a], h[b] = h[b], h[a] }
func (h *items) Push(item any)     { *h = append(*h, item.(string)) }
func (h *items) Pop() any          { *h = (*h)[:len(*h)-1]; return nil }

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		var h items
		var arrays []string
		for _, command := range strings.Split(input.Text(), ",") {
			words := strings.Fields(command)
			at, _ := strconv.Atoi(words[min(1, len(words)-1)][1:])
			switch words[0] {
			case "build":
				h = words[1:]
				heap.Init(&h)
			case "insert":
				heap.Push(&h, words[1])
			case "pop":
				heap.Pop(&h)
			case "delete":
				heap.Remove(&h, at)
			case "update", "replace":
				h[at] = words[len(words)-1]
				heap.Fix(&h, at)
			}
			arrays = append(arrays, strings.Join(h, " "))
		}
		fmt.Println(strings.Join(arrays, ","))
	}
}
