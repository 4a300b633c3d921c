"""The coach's routes."""

from fastapi import APIRouter

from pegboard.web.coach import reviews

__all__ = ["router"]

router = APIRouter()
router.include_router(reviews.router)
