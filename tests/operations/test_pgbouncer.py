import httpx

from tests.operations import programs
from tests.support.serving import PATIENCE_SECONDS, play_a_game, serve

LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


def test_two_servers_start_and_play_behind_a_pool_in_transaction_mode(data_dir, tmp_path):
    with (
        programs.postgres() as server,
        programs.pgbouncer(server) as pool,
        serve(data_dir, "--no-tasks", DATABASE_URL=pool.url),
        serve(data_dir, "--no-tasks", DATABASE_URL=pool.url) as second,
        httpx.Client(
            base_url=second.url, follow_redirects=True, timeout=PATIENCE_SECONDS
        ) as client,
    ):
        assert server.query(LOCKS) == [(0,)]
        play_a_game(client)
        assert second.manage("export_questions", tmp_path / "bank.csv").returncode == 0
