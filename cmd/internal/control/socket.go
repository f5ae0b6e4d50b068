// Package control carries an operator's chores to the process that holds a
// database, over a Unix socket beside it that only that process's user can open.
package control

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
)

// longestAddress is the longest socket path that every system takes.
const longestAddress = 100

// Path returns the socket's place, the same by whatever link the database is named.
func Path(db string) string {
	if abs, err := filepath.Abs(db); err == nil {
		db = abs
	}
	if resolved, err := filepath.EvalSymlinks(db); err == nil {
		db = resolved
	}
	return db + ".sock"
}

// listen binds in a private folder and then moves the socket into place, so it
// is never open to others. The caller holds the database's lock, so any socket
// already there was left by a crash.
func listen(path string) (net.Listener, error) {
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() != fs.ModeSocket {
		return nil, fmt.Errorf("%s is in the way", path)
	}
	private, err := os.MkdirTemp(filepath.Dir(path), ".parlor")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(private) }()
	dir, done, err := shorten(private)
	if err != nil {
		return nil, err
	}
	defer done()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, "s")})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	draft := filepath.Join(private, "s")
	err = os.Chmod(draft, 0o600)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// dial trusts only a socket of the database's owner, this user or root, lest a
// neighbour in a shared folder collect a password.
func dial(db string) (net.Conn, error) {
	path := Path(db)
	socket, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	database, err := os.Stat(db)
	if err != nil {
		return nil, err
	}
	if !isTrusted(socket, database) {
		return nil, fmt.Errorf("%s belongs to another user", path)
	}
	short, done, err := shorten(path)
	if err != nil {
		return nil, err
	}
	defer done()
	return net.Dial("unix", short)
}

// shorten names a long path by a passing link that fits in a socket's address.
func shorten(path string) (short string, done func(), err error) {
	if len(path) <= longestAddress {
		return path, func() {}, nil
	}
	parent := os.TempDir()
	if len(parent) > longestAddress-20 && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	dir, err := os.MkdirTemp(parent, "parlor")
	if err != nil {
		return "", nil, err
	}
	short, done = filepath.Join(dir, "l"), func() { _ = os.RemoveAll(dir) }
	if err := os.Symlink(path, short); err != nil {
		done()
		return "", nil, err
	}
	return short, done, nil
}
