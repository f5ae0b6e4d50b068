package sandbox

// A clock is a fake monotonic one, in nanoseconds. wazero's own gains a millisecond
// at each reading. Go's collector, which does most of the reading, then believes
// that it is taking all the time, and holds back until memory runs out.
type clock int64

func (c *clock) read() int64 {
	*c++
	return int64(*c)
}

func (c *clock) sleep(nanoseconds int64) { *c += clock(nanoseconds) }
