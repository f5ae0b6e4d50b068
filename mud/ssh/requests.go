package ssh

import (
	"encoding/binary"
	"slices"
	"sync"

	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/mud/internal/doorway"
)

const (
	// mostRequests is how many requests and channels may come before the game starts.
	mostRequests = 100
	// longestValue is the most of an environment variable that is kept.
	longestValue = 64
	onlyTheGame  = "Parlor offers only the game: no commands, files or forwarding."
)

// A requestServer answers a connection's channels and requests after its handshake
// (RFC 4254). It allows one session.
type requestServer struct {
	door   *door
	socket *socket
	key    key

	channel ssh.Channel
	env     map[string]string
	window  *window // nil without a terminal
	started bool
	asked   int
	workers sync.WaitGroup
}

// run answers the client until it has gone, and calls play once it asks to start.
// It reads each queue to its end, since the library waits on any that is full.
func (r *requestServer) run(channels <-chan ssh.NewChannel, global <-chan *ssh.Request, play func(*conn)) {
	defer r.workers.Wait()
	var session <-chan *ssh.Request
	for channels != nil || global != nil || session != nil {
		// A reply fails only if the connection has, which ends every queue.
		select {
		case offer, open := <-channels:
			if !open {
				channels = nil
			} else if offer.ChannelType() != "session" || r.channel != nil {
				_ = offer.Reject(ssh.Prohibited, onlyTheGame)
			} else if channel, requests, err := offer.Accept(); err == nil {
				r.channel, session = channel, requests
				r.workers.Go(r.refuseStderr)
			}
		case request, open := <-global:
			if !open {
				global = nil
			} else {
				_ = request.Reply(false, nil)
			}
		case request, open := <-session:
			if !open {
				session = nil
			} else if request.Type != "shell" || r.started {
				_ = request.Reply(r.grant(request), nil)
			} else {
				_ = request.Reply(true, nil)
				c := newConn(r)
				r.started = true
				r.workers.Go(func() { play(c) })
			}
		}
		r.count()
	}
}

func (r *requestServer) count() {
	r.asked++
	if r.asked == mostRequests+1 && !r.started {
		r.door.host.Log().Warn("closed a connection that kept making requests without starting", "addr", r.socket.addr)
		r.socket.hangUp()
	}
	_ = r.socket.charge(doorway.StepCost) // a failure closes the socket
}

// refuseStderr hangs up on input to the error stream, which would only pile up.
func (r *requestServer) refuseStderr() {
	if n, _ := r.channel.Stderr().Read(make([]byte, 1)); n > 0 {
		r.socket.hangUp()
	}
}

// grant takes what a client says of its terminal, and refuses all else.
func (r *requestServer) grant(request *ssh.Request) bool {
	switch {
	case request.Type == "window-change" && r.window != nil:
		var size struct{ Columns, Rows, Width, Height uint32 }
		if ssh.Unmarshal(request.Payload, &size) == nil {
			r.window.resize(size.Columns)
			return true
		}
	case r.started:
	case request.Type == "pty-req":
		return r.openWindow(request.Payload)
	case request.Type == "env":
		var variable struct{ Name, Value string }
		return ssh.Unmarshal(request.Payload, &variable) == nil &&
			slices.Contains([]string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"}, variable.Name) &&
			r.setenv(variable.Name, variable.Value)
	}
	return false
}

func (r *requestServer) setenv(name, value string) bool {
	if len(value) <= longestValue {
		r.env[name] = value
	}
	return len(value) <= longestValue
}

func (r *requestServer) openWindow(payload []byte) bool {
	var terminal struct {
		Name                         string
		Columns, Rows, Width, Height uint32
		Modes                        []byte
	}
	if ssh.Unmarshal(payload, &terminal) != nil {
		return false
	}
	r.window = &window{}
	r.window.resize(terminal.Columns)
	r.setenv("TERM", terminal.Name)
	// Many clients send no locale, but most say whether the terminal is in UTF-8 (RFC 8160).
	for mode := range slices.Chunk(terminal.Modes, 5) {
		if len(mode) == 5 && mode[0] == ssh.IUTF8 && binary.BigEndian.Uint32(mode[1:]) != 0 && r.env["LANG"] == "" {
			r.setenv("LANG", "C.UTF-8")
		}
	}
	return true
}
