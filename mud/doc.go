// Package mud is the core of the server: accounts, sessions, commands, events
// and stored behaviors. It knows no room and no game; those come from modules.
//
// A [Module] is handed a [Host], with which it registers what it adds. Commands
// run on their connection's goroutine and hold no lock. They reach stored state
// only inside [Host.View] or [Host.Update], and speak in [text.Doc] values,
// which are drawn for each viewer's own terminal.
//
// The names that docs/writing-a-module.md shows are promised to later releases.
// [Server], and what comes with it, is Parlor's own.
package mud
