"""Drive Debian's Firefox by Marionette, its own protocol, which Playwright does not speak."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

from commands import wait_for

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# With no name looked up, only 127.0.0.1 can be reached. The rest keeps it from trying.
_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "dom.storageManager.prompt.testing": True,
}


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()
        self.send("WebDriver:NewSession", capabilities={})
        self.send("WebDriver:SetTimeouts", implicit=120_000, script=120_000)

    def send(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result.get("value", result) if isinstance(result, dict) else result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def find(self, selector):
        """Wait for an element, and return its id."""
        return self.send("WebDriver:FindElement", using="css selector", value=selector)[_ELEMENT]

    def click(self, selector):
        self.send("WebDriver:ElementClick", id=self.find(selector))

    def type(self, selector, text):
        self.send("WebDriver:ElementSendKeys", id=self.find(selector), text=text)

    def text(self, selector):
        return self.send("WebDriver:GetElementProperty", id=self.find(selector), name="textContent")

    def evaluate(self, expression):
        return self.send("WebDriver:ExecuteScript", script=f"return {expression}", args=[])


@contextmanager
def running_firefox(program, folder):
    """Start it with a new profile in a folder, where its downloads go too."""
    profile = folder / "profile"
    profile.mkdir()
    preferences = _PREFERENCES | {"browser.download.dir": str(folder)}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **quiet) as process:
        try:
            note = profile / "MarionetteActivePort"
            port = int(wait_for(lambda: note.exists() and note.read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=300) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
