package telnet_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/persist"
)

// A program can run a server of its own, without package cmd.
func ExampleModule() {
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	db, err := persist.Open(filepath.Join(dir, "parlor.db"))
	if err != nil {
		panic(err)
	}
	defer func() { _ = db.Close() }()
	server, err := mud.New(mud.Options{DB: db, Settings: map[string]string{"listen": "127.0.0.1:0"}}, telnet.Module())
	if err != nil {
		panic(err)
	}

	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		conn, err := net.Dial("tcp", server.Addr("listen").String())
		if err != nil {
			panic(err)
		}
		defer conn.Close()
		greeting, _ := bufio.NewReader(conn).ReadString(',')
		fmt.Printf("offers % x, then %s\n", greeting[:15], greeting[15:])
	}()
	server.Run(ctx)
	// Output:
	// offers ff fd 18 ff fd 1f ff fb 19 ff fb 46 ff fd 0d, then Welcome to Parlor,
}
