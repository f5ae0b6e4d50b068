package mathevle

import (
	"slices"
	"strconv"
	"strings"
)

// A fraction is exact. An equation is too short to overflow one.
type fraction struct{ num, den int64 }

// A sum is a left side worked out as far as it has been read: the finished
// terms, and the term that a factor may still join.
type sum struct{ done, term fraction }

func emptySum() sum { return sum{fraction{0, 1}, fraction{0, 1}} }

// then returns the sum after an operator and a number, with the usual precedence.
func (s sum) then(op byte, n int64) sum {
	switch op {
	case '*':
		s.term.num *= n
	case '/':
		s.term.den *= n
	case '-':
		s = sum{s.value(), fraction{-n, 1}}
	default:
		s = sum{s.value(), fraction{n, 1}}
	}
	return s
}

// value has a denominator of 0 after any division by zero.
func (s sum) value() fraction {
	return fraction{s.done.num*s.term.den + s.term.num*s.done.den, s.done.den * s.term.den}
}

// String returns the fraction in its lowest terms.
func (f fraction) String() string {
	divisor := f.den
	for rest := f.num; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if f.den/divisor < 0 {
		divisor = -divisor
	}
	s := strconv.FormatInt(f.num/divisor, 10)
	if f.den != divisor {
		s += "/" + strconv.FormatInt(f.den/divisor, 10)
	}
	return s
}

// A step is a number and the operator before it, which is + for the first.
type step struct {
	op      byte
	written string // with any signs and leading zeros
	n       int64
}

// parse splits one side of an equation, made of digits and operators, into
// steps. It returns nil if an operator lacks a number.
func parse(side string) (steps []step) {
	for rest := "+" + side; rest != ""; {
		op, written := rest[0], rest[1:]
		unsigned := strings.TrimLeft(written, "+-")
		rest = strings.TrimLeft(unsigned, digits)
		n, err := strconv.ParseInt(strings.TrimSuffix(unsigned, rest), 10, 64)
		if err != nil {
			return nil
		}
		written = strings.TrimSuffix(written, rest)
		if strings.Count(written, "-")%2 == 1 {
			n = -n
		}
		steps = append(steps, step{op, written, n})
	}
	return steps
}

func evaluate(steps []step) fraction {
	s := emptySum()
	for _, st := range steps {
		s = s.then(st.op, st.n)
	}
	return s.value()
}

// canonical returns a form that two equations share if they differ only in the
// order of their terms, or of the factors and divisors within a term.
func canonical(equation string) string {
	left, right, _ := strings.Cut(equation, "=")
	var terms [][]string
	for _, st := range parse(left) {
		if st.op == '+' || st.op == '-' {
			terms = append(terms, []string{string(st.op)})
			st.op = '*'
		}
		last := &terms[len(terms)-1]
		*last = append(*last, string(st.op)+st.written)
	}
	for _, term := range terms {
		slices.Sort(term[1:])
	}
	slices.SortFunc(terms, slices.Compare)
	return strings.Join(slices.Concat(terms...), " ") + "=" + right
}
