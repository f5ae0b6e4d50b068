package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/web"
)

// The home page is served on the address in the setting "web".
func ExampleModule() {
	t := new(testing.T) // in a test, its own
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	server := mudtest.StartWith(t, mudtest.Config{
		DB: filepath.Join(dir, "parlor.db"), Modules: []mud.Module{web.Module()}, Settings: map[string]string{"web": "127.0.0.1:0"},
	})
	defer server.Stop()

	page, err := http.Head("http://" + server.MUD().Addr("web").String())
	if err != nil {
		panic(err)
	}
	defer page.Body.Close()
	fmt.Println(page.Status, page.Header.Get("Content-Type"))
	// Output:
	// 200 OK text/html; charset=utf-8
}
