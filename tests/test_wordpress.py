"""Publishing to a real WordPress on loopback, from Debian's packages."""

import getpass
import io
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import requests
from conftest import AWKWARD, free_port, keep, run, scripted, taken, until
from PIL import Image

from imagenews import ImagenewsError, Settings, UsageError
from imagenews.newsroom import editing, publishing
from imagenews.newsroom.changes import Changes
from imagenews.newsroom.folder import WorkingFolder

WORDPRESS, MARIADB = Path("/usr/share/wordpress"), shutil.which("mariadbd") or shutil.which("/usr/sbin/mariadbd")
pytestmark = pytest.mark.skipif(not (WORDPRESS.is_dir() and MARIADB), reason="needs WordPress, PHP and MariaDB")
CONFIG = """<?php
define('DB_NAME', 'wordpress'); define('DB_USER', 'root'); define('DB_PASSWORD', ''); define('DB_CHARSET', 'utf8mb4');
define('DB_HOST', 'localhost:{home}/socket'); define('WP_HOME', '{url}'); define('WP_SITEURL', '{url}');
define('WP_ENVIRONMENT_TYPE', 'local'); define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
require_once __DIR__ . '/wp-settings.php';
"""
INSTALL = """
define('WP_INSTALLING', true); function wp_mail() {}
require 'wp-load.php'; require 'wp-admin/includes/upgrade.php';
$user = wp_install('Test', 'desk', 'desk@example.org', false, '', 'unused')['user_id'];
echo WP_Application_Passwords::create_new_application_password($user, ['name' => 'imagenews'])[0];
"""


@pytest.fixture(scope="module")
def site():
    with TemporaryDirectory() as home:
        url, www, running = f"http://127.0.0.1:{free_port()}", Path(home, "www"), []
        shutil.copytree(WORDPRESS, www, ignore=shutil.ignore_patterns("js", "css", "wp-config.php", ".htaccess"))
        (www / "wp-config.php").write_text(CONFIG.format(home=home, url=url))
        Path(home, "data", "wordpress").mkdir(parents=True)
        options = [f"--datadir={home}/data", f"--socket={home}/socket", f"--user={getpass.getuser()}"]
        options += ["--skip-networking", "--skip-grant-tables"]
        try:
            running.append(subprocess.Popen([MARIADB, "--no-defaults", *options], stderr=subprocess.DEVNULL))
            until(Path(home, "socket").exists)
            password = subprocess.check_output(["php", "-r", INSTALL], cwd=www, text=True, stderr=subprocess.DEVNULL)
            running.append(subprocess.Popen(["php", "-S", url[7:]], cwd=www, stderr=subprocess.PIPE))
            running[-1].stderr.readline()
            yield {"wordpress": url, "wordpress_user": "desk", "wordpress_password": password.split()[-1]}
        finally:
            for process in running:
                process.kill()
                process.wait()


def ask(site, method, route, **body):
    query, login = {"rest_route": f"/wp/v2/{route}", "context": "edit"}, ("desk", site["wordpress_password"])
    return requests.request(method, site["wordpress"], params=query, json=body or None, auth=login, timeout=30).json()


def test_a_post_is_made_updated_and_left_alone_once_edited(site, make_photo, gazetteer, tmp_path):
    folder = WorkingFolder(tmp_path / "out", Settings(**site))
    photos = [make_photo("secret.jpg", **taken()), make_photo("b.jpg", seed=1, **taken())]
    story = keep(folder, scripted().write(photos, "bridge shut\n# Zorro"))
    assert publishing.publish(folder, ()).unapproved == 1 and ask(site, "GET", "media") == []

    def send(**changes):
        editing.edit(folder, story.id, Changes(revision=None, **changes), "Anya", gazetteer)
        editing.approve(folder, story.id, "Anya")
        report = publishing.publish(folder, [story.id])
        return report.refused[0] if report.refused else report.links[story.id].split("post=")[1].partition("&")[0]

    number = send(body=[f"{AWKWARD} [gallery] Café 😀"])
    post, media = ask(site, "GET", f"posts/{number}"), ask(site, "GET", "media")
    shown = post["content"]["rendered"]
    assert (post["status"], post["title"]["raw"], len(media)) == ("draft", story.headline, 2)
    assert "&lt;img src=x" in shown and "gallery" in shown and "Café 😀" in shown and "Machine-written" in shown
    assert "Zorro" not in str(post) and "secret" not in str(media)
    assert not Image.open(io.BytesIO(requests.get(media[0]["source_url"], timeout=30).content)).getexif()

    assert send(headline="Bridge open") == number
    with folder.archive.writing() as database:  # As if WordPress's first answer had been lost.
        database.execute("UPDATE posts SET post = json_remove(post, '$.id', '$.digest')")
    assert send(headline="Bridge open again") == number
    assert (ask(site, "GET", f"posts/{number}")["title"]["raw"], len(ask(site, "GET", "media"))) == (
        "Bridge open again",
        2,
    )

    ask(site, "POST", f"posts/{number}", title="Theirs")
    assert "has been changed in WordPress" in send(headline="Ours")
    assert ask(site, "GET", f"posts/{number}")["title"]["raw"] == "Theirs"
    ask(site, "DELETE", f"posts/{number}", force=True)
    done = run("publish", "out", **{f"IMAGENEWS_{name.upper()}": value for name, value in site.items()})
    assert done.returncode == 0 and "1 sent" in done.stderr and f"post={number}&" not in done.stdout


def test_wrong_settings_are_named(site, make_photo, tmp_path):
    def publish(**wrong):
        publishing.publish(WorkingFolder(tmp_path / "out", Settings(**site | wrong)), ())

    folder = WorkingFolder(tmp_path / "out", Settings())
    editing.approve(folder, keep(folder, scripted().write([make_photo()])).id, "Anya")
    with pytest.raises(ImagenewsError, match="application password"):
        publish(wordpress_password="wrong")
    with pytest.raises(UsageError, match="https"):
        publish(wordpress="http://news.example")
