"""The public API under /api/v1/. docs/api.md describes it."""

from ninja import NinjaAPI, Swagger

from athas.api import attacks, catalog, characters, errors, files, odds

api = NinjaAPI(
    title="Athas",
    version="1",
    description=(
        "The rules, the checker and the odds are open to all. Your own characters need a personal"
        " token, which you make on your account page."
    ),
    urls_namespace="api",
    docs=Swagger(settings={"validatorUrl": None}),  # by default Swagger calls an outside site
)
errors.handle(api)
api.add_router("", files.router, tags=["Character files"])
api.add_router("", attacks.router, tags=["Attacks"])
api.add_router("/catalog", catalog.router, tags=["Catalog"])
api.add_router("/odds", odds.router, tags=["Odds"])
api.add_router("/characters", characters.router, tags=["My characters"])
