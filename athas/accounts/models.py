import hashlib
import secrets
from datetime import date

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    pass


def admins() -> models.QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True)


def is_only_admin(user: User) -> bool:
    return list(admins()[:2]) == [user]


class Token(models.Model):
    """A personal token for the API. It is long and random, so a plain hash is safe to keep."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        secret = f"athas_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name=name, digest=_digest(secret))
        return secret

    @classmethod
    def holder(cls, secret: str) -> User | None:
        found = cls.objects.filter(digest=_digest(secret), user__is_active=True)
        token = found.select_related("user").first()
        if token and token.used_on != date.today():
            cls.objects.filter(pk=token.pk).update(used_on=date.today())
        return token.user if token else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
