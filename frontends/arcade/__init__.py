"""The frontend with a window. Importing this package loads no graphics library."""

from wumpus.core import Frontend, Log, Session, WumpusError
from wumpus.frontends.arcade import display


class ArcadeFrontend(Frontend):
    """Plays and replays any pack in a window, as a map or in first person."""

    has_menu = True

    def obstacle(self) -> str:
        return display.missing_library() or display.missing_display()

    def menu(self) -> None:
        with display.open_window(self.host) as window:
            window.show_menu()
            window.run_until_closed()

    def play(self, session: Session) -> None:
        with display.open_window(self.host) as window:
            window.play(session)
            window.run_until_closed()

    def replay(self, log: Log) -> None:
        from wumpus.play.presenter.logged_games import LoggedGames

        options = self.host.options
        pictures = options.get("screenshot") or options.get("gif")
        if obstacle := display.missing_library() if pictures else self.obstacle():
            raise WumpusError(obstacle)
        game, turn = options.get("game"), options.get("to")
        logged_games = LoggedGames(log, game, turn)
        with display.open_window(self.host, hidden=bool(pictures)) as window:
            if pictures:
                from wumpus.frontends.arcade.pictures import save_pictures

                save_pictures(window, logged_games, options)
            else:
                window.replay(
                    logged_games, game or (None if turn is None else logged_games.last), turn
                )
                window.run_until_closed()
