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

// A visit is a connection after its handshake (RFC 4254). It has one session.
type visit struct {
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
func (v *visit) run(channels <-chan ssh.NewChannel, global <-chan *ssh.Request, play func(*conn)) {
	defer v.workers.Wait()
	var session <-chan *ssh.Request
	for channels != nil || global != nil || session != nil {
		// A reply fails only if the connection has, which ends every queue.
		select {
		case offer, open := <-channels:
			if !open {
				channels = nil
			} else if offer.ChannelType() != "session" || v.channel != nil {
				_ = offer.Reject(ssh.Prohibited, onlyTheGame)
			} else if channel, requests, err := offer.Accept(); err == nil {
				v.channel, session = channel, requests
				v.workers.Go(v.refuseStderr)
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
			} else if request.Type != "shell" || v.started {
				_ = request.Reply(v.grant(request), nil)
			} else {
				_ = request.Reply(true, nil)
				c := newConn(v)
				v.started = true
				v.workers.Go(func() { play(c) })
			}
		}
		v.count()
	}
}

func (v *visit) count() {
	if v.asked++; v.asked == mostRequests+1 && !v.started {
		v.door.host.Log().Warn("closed a connection that kept making requests without starting", "addr", v.socket.addr)
		v.socket.hangUp()
	}
	_ = v.socket.charge(doorway.StepCost) // a failure closes the socket
}

// refuseStderr hangs up on input to the error stream, which would only pile up.
func (v *visit) refuseStderr() {
	if n, _ := v.channel.Stderr().Read(make([]byte, 1)); n > 0 {
		v.socket.hangUp()
	}
}

// grant takes what a client says of its terminal, and refuses all else.
func (v *visit) grant(request *ssh.Request) bool {
	switch {
	case request.Type == "window-change" && v.window != nil:
		var size struct{ Columns, Rows, Width, Height uint32 }
		if ssh.Unmarshal(request.Payload, &size) == nil {
			v.window.resize(size.Columns)
			return true
		}
	case v.started:
	case request.Type == "pty-req":
		return v.openWindow(request.Payload)
	case request.Type == "env":
		var variable struct{ Name, Value string }
		return ssh.Unmarshal(request.Payload, &variable) == nil &&
			slices.Contains([]string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"}, variable.Name) &&
			v.setenv(variable.Name, variable.Value)
	}
	return false
}

func (v *visit) setenv(name, value string) bool {
	if len(value) <= longestValue {
		v.env[name] = value
	}
	return len(value) <= longestValue
}

func (v *visit) openWindow(payload []byte) bool {
	var terminal struct {
		Name                         string
		Columns, Rows, Width, Height uint32
		Modes                        []byte
	}
	if ssh.Unmarshal(payload, &terminal) != nil {
		return false
	}
	v.window = &window{}
	v.window.resize(terminal.Columns)
	v.setenv("TERM", terminal.Name)
	// Many clients send no locale, but most say whether the terminal is in UTF-8 (RFC 8160).
	for mode := range slices.Chunk(terminal.Modes, 5) {
		if len(mode) == 5 && mode[0] == ssh.IUTF8 && binary.BigEndian.Uint32(mode[1:]) != 0 && v.env["LANG"] == "" {
			v.setenv("LANG", "C.UTF-8")
		}
	}
	return true
}
