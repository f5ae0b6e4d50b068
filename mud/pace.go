package mud

import (
	"context"
	"maps"
	"sync"

	"golang.org/x/time/rate"

	"github.com/parlor-mud/parlor/mud/text"
)

// Pace is counted in commands. Whatever else is work for the server or for
// listeners has a price in them.
const (
	loginCost       = 10  // hashing a password, or coming into the world
	bytesPerCommand = 256 // so that long lines cannot flood a slow listener
	bodyLineBytes   = 16  // what a line of a body costs beyond its text
	// mostStrangeLines is how many lines may come before login.
	mostStrangeLines = 40
)

// A pacer holds the allowance of each account, and before login of each address.
// It outlasts a connection, so coming back buys nothing.
type pacer struct {
	mu       sync.Mutex
	limiters map[string]*rate.Limiter
}

func (s *Server) wait(ctx context.Context, key string, cost int) error {
	p := &s.pacer
	p.mu.Lock()
	limiter := p.limiters[key]
	if limiter == nil {
		if p.limiters == nil {
			p.limiters = map[string]*rate.Limiter{}
		}
		limiter = rate.NewLimiter(rate.Limit(s.limits.commandRate), s.limits.burst)
		p.limiters[key] = limiter
	}
	p.mu.Unlock()
	return limiter.WaitN(ctx, min(cost, s.limits.burst))
}

// sweep drops the allowances that are whole again.
func (p *pacer) sweep() {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.limiters, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
}

func (s *Server) paceApplicant(ctx context.Context, who applicant, cost int) error {
	if who.trusted {
		return nil
	}
	return s.wait(ctx, who.key(), cost)
}

// pace waits until the session can afford something, or returns errDisconnected.
func (s *Session) pace(cost int) error {
	if s.trusted || cost == 0 {
		return nil
	}
	key := string(s.Player().Thing)
	if key == "" {
		key = s.applicant().key()
	}
	if s.server.wait(s.ctx, key, cost) != nil {
		return errDisconnected
	}
	return nil
}

// paceLine charges for a line that has been read, and hangs up on a stranger who
// keeps typing without logging in.
func (s *Session) paceLine(kind PromptKind, line string, tooLong bool) error {
	if s.trusted {
		return nil
	}
	if !s.playing.Load() {
		s.strangeLines++
		if s.strangeLines > mostStrangeLines {
			s.server.log.Warn("closed a connection that kept typing without logging in", "addr", s.Addr())
			s.Close(text.Linef("That is too many tries. Connect again when you are ready."))
			return errDisconnected
		}
	}
	size := len(line)
	if tooLong {
		size = s.server.limits.line
	}
	if kind != PromptBody {
		return s.pace(1 + size/bytesPerCommand)
	}
	s.unpaid += size + bodyLineBytes
	cost := s.unpaid / bytesPerCommand
	s.unpaid %= bytesPerCommand
	return s.pace(cost)
}
