package chromium

// Enter types a line and sends it.
func (t *Tab) Enter(line string) {
	t.Type(line)
	t.Press("Enter")
}

// SignUp answers the login prompts of Parlor's page as a new player, and waits for the room.
func (t *Tab) SignUp(name, password string) {
	t.Await(`document.body.dataset.link === "open" && document.activeElement.id === "line"`)
	t.Enter(name)
	for _, label := range []string{"New password", "Repeat password"} {
		t.Await(`document.activeElement.type === "password" && document.activeElement.labels[0].textContent === ` + Quote(label))
		t.Enter(password)
	}
	t.Await(Last(".commanding"))
}

// Do sends a command from Parlor's page, and returns the text of the reply.
func (t *Tab) Do(command string) string {
	t.Await(Last(".commanding"))
	return t.Reply(func() {
		t.Eval(`document.getElementById("line").focus()`)
		t.Enter(command)
	})
}

// Reply runs action, which must make Parlor's page send and echo a line, and
// returns the text that follows the echo once the reply is complete.
func (t *Tab) Reply(action func()) string {
	t.Eval(`window.lastEcho = ` + Last("#log .echo"))
	action()
	t.Await(`window.lastEcho !== ` + Last("#log .echo") + ` && !document.body.hasAttribute("data-busy")`)
	return t.Eval(`[...document.querySelectorAll("#log > .message:not(:has(~ .echo))")].map(e => e.innerText).join("\n")`)
}
