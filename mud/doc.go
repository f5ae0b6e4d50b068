// Package mud is the core of the server: accounts, sessions, commands, events
// and stored behaviors. It knows no room and no game; those come from modules.
//
// A [Module] is handed a [Host], with which it registers what it adds. Commands
// run on their connection's goroutine and hold no lock. They reach stored state
// only inside [Host.View] or [Host.Update], and speak in [text.Doc] values,
// which are drawn for each viewer's own terminal.
package mud
