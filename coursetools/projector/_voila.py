"""Voilà, set up for the projector. Its page is in ../jupyter/voila/templates/lecturelib."""

import html
import os
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError
from traitlets import Instance, List
from voila.app import Voila

from coursetools.connection import Undelayed
from coursetools.errors import CommandError
from coursetools.projector import _markdown, _show, decks


class Projector(Voila):
    aliases = {**Voila.aliases, "ip": "Voila.ip"}  # as in `lecturelib open`
    kernel_websocket_connection_class = Undelayed

    names: Any = List(help="The chapters, notebooks and decks to show")
    scratch: Any = Instance(Path, help="The folder in which the course's own chapters run")

    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        self.config.VoilaExporter.filters = {"shown": _show.shown, "prose": _markdown.html}
        title = ", ".join(decks.find(name).stem for name in self.names)
        self.config.VoilaConfiguration.resources = {"title": title}
        self.voila_configuration.prelaunch_hook = self._prepare

    def listen(self) -> None:
        if os.name == "nt":  # There Ctrl-C is not noticed until something wakes the loop.
            PeriodicCallback(lambda: None, 500).start()
        super().listen()

    def _prepare(self, request: Any, notebook: Any, cwd: str) -> Any:
        """The notebook to run. It is made at each load of the page, so a reload shows an edit."""
        # Reading this sets the cookie without which a page that closes may not end its kernel.
        _ = request.xsrf_token
        try:
            return _show.notebook(decks.load(self.names), self.scratch)
        except CommandError as error:
            raise HTTPError(404, "%s", error) from error

    def launch_browser(self) -> None:
        """Voilà's own leaves out the token, and so opens on a login page."""
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning("No web browser was found: open the address above in one.")
            return
        query = f"?{urlencode({'token': token})}" if (token := self.identity_provider.token) else ""
        url = html.escape(self.connection_url + query)
        # Other users can read a command line, but not this folder, which goes when Voilà stops.
        way_in = Path(self.connection_dir, "projector.html")
        page = f'<meta http-equiv="refresh" content="0;url={url}"><a href="{url}">The projector</a>'
        way_in.write_text(page, "utf-8")
        threading.Thread(target=browser.open, args=[way_in.as_uri()], daemon=True).start()
