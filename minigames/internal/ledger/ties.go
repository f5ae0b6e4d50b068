package ledger

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// numbers is the reverse of [Board.key].
func (p place) numbers() (numbers []int) {
	for digits := range slices.Chunk([]byte(p.standing), 8) {
		n, _ := strconv.ParseInt(string(digits), 16, 64) // a damaged key only shows a wrong number
		numbers = append(numbers, int(n+math.MinInt32))
	}
	return numbers
}

// tieBreak says what parts a day's win from its neighbours with the same score, if anything does.
func (b *Book) tieBreak(p place, best []place) string {
	const ahead = 2 // the outcome and the score come before the ties
	own := p.numbers()
	if !strings.HasPrefix(p.key, "day/") || len(own) <= ahead {
		return ""
	}
	at, _ := slices.BinarySearchFunc(best, p, byStanding)
	after := at
	for after < len(best) && best[after].standing == p.standing {
		after++
	}
	var deciding []int
	for _, neighbour := range []int{at - 1, after} {
		if neighbour < 0 || neighbour >= len(best) {
			continue
		}
		theirs, same := best[neighbour].numbers(), 0
		for same < min(len(own), len(theirs)) && own[same] == theirs[same] {
			same++
		}
		if same >= ahead && same < min(len(own), ahead+len(b.info.Ties)) {
			deciding = append(deciding, same)
		}
	}
	slices.Sort(deciding)
	var parts []string
	for _, i := range slices.Compact(deciding) {
		parts = append(parts, fmt.Sprintf("%s: %d", b.info.Ties[i-ahead], max(own[i], -own[i])))
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
