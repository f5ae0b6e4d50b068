package lang

// values is a set of register values, one bit each.
type values [4]uint64

func only(n uint8) (v values) {
	v[n/64] = 1 << (n % 64)
	return v
}

func (v values) empty() bool     { return v == values{} }
func (v values) is(n uint8) bool { return v == only(n) }

func (v values) or(w values) values {
	return values{v[0] | w[0], v[1] | w[1], v[2] | w[2], v[3] | w[3]}
}

func (v values) without(w values) values {
	return values{v[0] &^ w[0], v[1] &^ w[1], v[2] &^ w[2], v[3] &^ w[3]}
}

func (v values) and(w values) values { return v.without(v.without(w)) }

// plusOne drops 255, which would overflow.
func (v values) plusOne() values {
	return values{v[0] << 1, v[1]<<1 | v[0]>>63, v[2]<<1 | v[1]>>63, v[3]<<1 | v[2]>>63}
}

// minusOne drops 0, which would underflow.
func (v values) minusOne() values {
	return values{v[0]>>1 | v[1]<<63, v[1]>>1 | v[2]<<63, v[2]>>1 | v[3]<<63, v[3] >> 1}
}
