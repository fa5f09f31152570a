"""Puts the Flask application together."""

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from . import api, folders
from .settings import Settings
from .storage import database
from .web import assets, costs, errors, installable, pages, rate_limit, security, texts


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.read()
    app = Flask("app", static_folder=None, template_folder=folders.TEMPLATES)
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        # Most compressed replies are batches of shuffled deals. For those, a higher level costs
        # more time than the smaller reply saves.
        COMPRESS_BR_LEVEL=2,
        # The default window costs each thread 8 MB, and no reply is large enough to gain by it.
        COMPRESS_BR_WINDOW=16,
        # The reply to a save fits in one packet uncompressed, so compressing it gains nothing.
        COMPRESS_MIN_SIZE=800,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.url_map.merge_slashes = False
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1)  # type: ignore[method-assign]

    Compress(app)
    security.init_app(app, settings)
    # The order matters: a request that `costs` rejects as busy is not charged to the rate limit.
    costs.init_app(app)
    rate_limit.init_app(app, settings)
    errors.init_app(app)
    texts.init_app(app)
    api.init_app(app)
    app.register_blueprint(assets.blueprint)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(installable.blueprint)
    database.init_app(app, settings)
    return app
