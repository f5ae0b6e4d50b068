package village

import (
	"cmp"
	"strconv"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
)

// The limits of a run.
const (
	MaxSteps  = 10_000
	MaxPasses = 255 // of one repeat
)

// A Fate is how a mini's run ended.
type Fate string

// The fates.
const (
	Finished  Fate = "finished"
	Detonated Fate = "detonated"
	Scared    Fate = "afraid"
	Murdered  Fate = "murdered"
	Overflow  Fate = "overflow"
	Underflow Fate = "underflow"
	Strayed   Fate = "lost"
	Exhausted Fate = "exhausted"
)

// An Event is an entry in a log. Below 256 it is a posted register.
type Event uint16

// The events other than a register.
const (
	Flare Event = 256 + iota
	Alarm
	End
	Gossip // and those after it, one for each kind that a gossip can name
)

// String returns the event as a log shows it.
func (e Event) String() string {
	if e < Flare {
		return "register " + strconv.Itoa(int(e))
	}
	if e >= Gossip {
		return "gossip says " + e.Subject()
	}
	return [...]string{"flare", "alarm", "finished"}[e-Flare]
}

// Subject returns the kind that a piece of gossip names.
func (e Event) Subject() string { return KindName(rune(letters[e-Gossip])) }

// Told reports whether a villager, and not the program, made the entry.
func (e Event) Told() bool { return e == Alarm || e >= Gossip }

// A Moment is a point in a run: where the mini stood and how long its log was.
type Moment struct{ Seat, Logged int }

// A Step is one line of a trace, as things stood before an instruction ran.
type Step struct {
	Instruction *lang.Instruction
	Seat        int
	Register    uint8
}

// A Mini runs a program, and then holds everything about the run. Running it
// again reuses its memory.
type Mini struct {
	// Trace, if set, is called for each instruction reached.
	Trace func(Step)

	Log    []Event
	Fate   Fate
	Target int // of the detonation, if there was one
	Steps  int
	Visits []Moment // the first arrival at each seat
	Looks  []Moment // the first "if alive" or "if dead" at each seat

	scene           Scene
	fuse            int
	seat            int
	register        uint8
	visited, looked Seats
}

// Run sends the mini into a scene at a starting seat.
func (m *Mini) Run(program lang.Program, scene Scene, start int) {
	*m = Mini{Trace: m.Trace, Log: m.Log[:0], Visits: m.Visits[:0], Looks: m.Looks[:0], scene: scene}
	m.fuse = cmp.Or(int(scene.Fuse), MaxSteps)
	if m.visit(start) == onward && m.block(program) != destroyed {
		m.post(End)
		m.Fate = Finished
	}
}

// Place returns the seat where the mini last stood, and its register.
func (m *Mini) Place() (seat int, register uint8) { return m.seat, m.register }

// flow is where control goes after an instruction.
type flow uint8

const (
	onward flow = iota
	broke
	destroyed
)

func (m *Mini) block(program lang.Program) flow {
	for i := range program {
		in := &program[i]
		if m.Steps == m.fuse {
			return m.destroy(Exhausted)
		}
		m.Steps++
		if m.Trace != nil {
			m.Trace(Step{in, m.seat, m.register})
		}
		next := onward
		switch in.Op {
		case lang.PostRegister:
			m.post(Event(m.register))
		case lang.PostFlare:
			m.post(Flare)
		case lang.Visit:
			next = m.visit(int(m.register))
		case lang.Detonate:
			m.Target = int(m.register)
			return m.destroy(Detonated)
		case lang.Incr:
			m.register++
			if m.register == 0 {
				return m.destroy(Overflow)
			}
		case lang.Decr:
			m.register--
			if m.register == 255 {
				return m.destroy(Underflow)
			}
		case lang.Set:
			m.register = in.Number
		case lang.Break:
			return broke
		case lang.Repeat:
			next = m.repeat(in.Body)
		case lang.IfAlive, lang.IfDead:
			if m.seesDead() == (in.Op == lang.IfDead) {
				next = m.block(in.Body)
			}
		case lang.IfEq:
			if m.register == in.Number {
				next = m.block(in.Body)
			}
		}
		if next != onward {
			return next
		}
	}
	return onward
}

func (m *Mini) repeat(body lang.Program) flow {
	for range MaxPasses {
		if m.Steps == m.fuse {
			return m.destroy(Exhausted)
		}
		m.Steps++
		switch m.block(body) {
		case broke:
			return onward
		case destroyed:
			return destroyed
		}
	}
	return onward
}

func (m *Mini) visit(seat int) flow {
	if seat < 1 || seat > m.scene.Size {
		return m.destroy(Strayed)
	}
	m.seat = seat
	here := Seat(seat)
	if m.visited&here == 0 {
		m.visited |= here
		m.Visits = append(m.Visits, Moment{seat, len(m.Log)})
	}
	switch {
	case m.scene.Deadly&here != 0:
		m.Log = m.Log[:0]
		return m.destroy(Murdered)
	case m.scene.Afraid&here != 0:
		return m.destroy(Scared)
	case m.scene.Tinkering&here != 0:
		m.register = uint8(m.scene.Pointer(seat))
	case (m.scene.Alarmed|m.scene.Gossiping)&here != 0:
		said, _ := m.scene.Says(seat)
		m.post(said)
	}
	return onward
}

func (m *Mini) post(e Event) {
	if m.scene.Room == 0 || len(m.Log) < int(m.scene.Room) {
		m.Log = append(m.Log, e)
	}
}

func (m *Mini) seesDead() bool {
	here := Seat(m.seat)
	if m.looked&here == 0 {
		m.looked |= here
		m.Looks = append(m.Looks, Moment{m.seat, len(m.Log)})
	}
	return m.scene.Dead&here != 0
}

func (m *Mini) destroy(fate Fate) flow {
	m.Fate = fate
	return destroyed
}
