from django.db import models

from trivia.models.prepared import Param, Prepared

_by_name = Prepared(lambda: SiteValue.objects.filter(name=Param("name")))


class SiteValueQuerySet(models.QuerySet["SiteValue"]):
    def read(self, name: str) -> str:
        stored = _by_name.first(name=name)
        return stored.value if stored else ""

    def write(self, name: str, value: str) -> None:
        self.bulk_create(
            [self.model(name=name, value=value)],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["value"],
        )


class SiteValue(models.Model):
    """A named value that all processes share, and that is too important to keep in a cache."""

    name = models.CharField(max_length=40, primary_key=True)
    value = models.TextField()

    objects = SiteValueQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class StarterItem(models.Model):
    """Records that starter content was loaded, so that it does not return after being deleted."""

    name = models.CharField(max_length=100, primary_key=True)

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """A rate limit's counter. Counters are rows because the cache cannot increment atomically."""

    name = models.CharField(max_length=100, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.name}: {self.count}"
