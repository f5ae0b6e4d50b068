package mathevle

import (
	"strconv"
	"sync"
)

// answers lists every possible answer, in a fixed order. It is worked out when
// the first puzzle is dealt; playing one does not need it.
var answers = sync.OnceValue(func() (all []string) {
	const longestLeft = length - len("=0")
	var extend func(left []byte, op byte, before sum)
	extend = func(left []byte, op byte, before sum) {
		// Counting from 1 leaves out lone zeros and leading zeros alike.
		for n := int64(1); ; n++ {
			side := strconv.AppendInt(left, n, 10)
			if len(side) > longestLeft || len(left) == 0 && len(side) > longestLeft-len("+1") {
				return
			}
			s := before.then(op, n)
			if v := s.value(); v.num >= 0 && v.num%v.den == 0 {
				if equation := strconv.AppendInt(append(side, '='), v.num/v.den, 10); len(equation) == length {
					all = append(all, string(equation))
				}
			}
			if len(side) <= longestLeft-len("+1") {
				for _, next := range []byte(operators) {
					extend(append(side, next), next, s)
				}
			}
		}
	}
	extend(make([]byte, 0, 2*length), '+', emptySum())
	return all
})
