from django.db import models


class SiteKey(models.Model):
    """The secret key that all servers share, unless the environment gives them one."""

    key = models.CharField(max_length=200)

    def __str__(self) -> str:
        return "The site's secret key"
