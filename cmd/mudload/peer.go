package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/coder/websocket"
)

const peerPackage = "boardgame.io@0.50.2"

//go:embed peer.cjs
var peerSource []byte

// installPeer puts Four in a Row on boardgame.io in dir.
func installPeer(ctx context.Context, dir string) error {
	if err := os.WriteFile(filepath.Join(dir, "peer.cjs"), peerSource, 0o600); err != nil {
		return err
	}
	npm := exec.CommandContext(ctx, "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", peerPackage)
	out, err := npm.CombinedOutput()
	if err != nil {
		return fmt.Errorf("installing %s, which needs Node.js and npm: %w\n%s", peerPackage, err, out)
	}
	return nil
}

// runPeer starts boardgame.io afresh, and plays at so many tables.
func runPeer(ctx context.Context, dir string, tables int) (report, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	node := exec.Command("node", filepath.Join(dir, "peer.cjs"), port)
	node.Env = append(os.Environ(), "NODE_ENV=production")
	process, err := startListening(node, "listening")
	if err != nil {
		return nil, fmt.Errorf("starting boardgame.io: %w", err)
	}
	defer func() {
		_ = process.Kill()
		_, _ = process.Wait()
	}()
	return playTables(process.Pid, tables, func(round, i int) (table, error) {
		t := &peerTable{ctx: ctx, match: fmt.Sprintf("m%d-%d", round, i)}
		return t, errors.Join(t.sit(0, port), t.sit(1, port))
	})
}

// A peerTable speaks the little of Socket.IO that boardgame.io needs.
type peerTable struct {
	ctx   context.Context
	match string
	seats [2]*websocket.Conn
}

func (t *peerTable) sit(seat int, port string) (err error) {
	t.seats[seat], _, err = websocket.Dial(t.ctx, "ws://127.0.0.1:"+port+"/socket.io/?EIO=4&transport=websocket", nil)
	if err != nil {
		return err
	}
	t.seats[seat].SetReadLimit(1 << 20)
	return errors.Join(t.expect(seat, "0{", ""), t.send(seat, "40/four,"), t.expect(seat, "40/four,", ""),
		t.send(seat, fmt.Sprintf(`42/four,["sync",%q,"%d",null,2]`, t.match, seat)), t.expect(seat, `42/four,["sync"`, ""))
}

func (t *peerTable) send(seat int, packet string) error {
	return t.seats[seat].Write(t.ctx, websocket.MessageText, []byte(packet))
}

// expect reads through a packet that begins one way, which must hold proof.
func (t *peerTable) expect(seat int, beginning, proof string) error {
	const ping, pong = "2", "3"
	for {
		_, read, err := t.seats[seat].Read(t.ctx)
		packet := string(read)
		if packet == ping {
			err = t.send(seat, pong)
		}
		switch {
		case err != nil:
			return err
		case !strings.HasPrefix(packet, beginning):
		case !strings.Contains(packet, proof):
			return fmt.Errorf("no %s in %.200s", proof, packet)
		default:
			return nil
		}
	}
}

func (t *peerTable) drop(n, column int) error {
	const update = `42/four,["update",`
	move := fmt.Sprintf(`{"type":"MAKE_MOVE","payload":{"type":"drop","args":[%d],"playerID":"%d"}},%d,%q,"%[2]d"]`, column, n%2, n, t.match)
	made := fmt.Sprintf(`"turn":%d,`, n+2)
	return errors.Join(t.send(n%2, update+move), t.expect(0, update, made), t.expect(1, update, made))
}

func (t *peerTable) close() error { return errors.Join(t.seats[0].CloseNow(), t.seats[1].CloseNow()) }
