from django.contrib.staticfiles.apps import StaticFilesConfig


class StaticFiles(StaticFilesConfig):
    """Leaves out large files that no page uses. With DEBUG on, they are still served."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        "redoc*",
        "admin/js/vendor/select2/i18n/[!e]*",  # the admin is in English
        *(f"admin/js/vendor/*/{name}.js" for name in ("jquery", "select2.full", "xregexp")),
    ]
