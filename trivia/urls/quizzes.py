from django.urls import path, re_path

from trivia.views.quizzes import (
    bank,
    editor,
    exporting,
    importing,
    library,
    listing,
    preview,
    printing,
    sharing,
)
from trivia.views.shared import co_owners
from trivia.views.sittings import assignments

app_name = "quizzes"
urlpatterns = [
    path("", listing.ListView.as_view(), name="list"),
    path("shared/<slug:share_key>/", sharing.SharedView.as_view(), name="shared"),
    path("<slug:key>/", editor.EditorView.as_view(), name="edit"),
    path("<slug:key>/rows/", editor.RowsView.as_view(), name="rows"),
    path("<slug:key>/questions/<int:question_id>/", editor.QuestionView.as_view()),
    path("<slug:key>/questions/<int:question_id>/offer/", editor.OfferView.as_view(), name="offer"),
    path("<slug:key>/bank/", bank.BankView.as_view(), name="bank"),
    path("<slug:key>/bank/chosen/", bank.ChosenView.as_view(), name="chosen"),
    path("<slug:key>/import/", importing.UploadView.as_view(), name="import"),
    path(
        "<slug:key>/import/<slug:upload>/", importing.PreviewView.as_view(), name="import-preview"
    ),
    path("<slug:key>/preview/", preview.PreviewView.as_view(), name="preview"),
    path("<slug:key>/co-owners/", co_owners.OfQuizView.as_view(), name="co-owners"),
    path("<slug:key>/rename/", library.RenameView.as_view(), name="rename"),
    path("<slug:key>/folder/", library.FolderView.as_view(), name="folder"),
    path("<slug:key>/share/", sharing.ShareView.as_view(), name="share"),
    path("<slug:key>/print/", printing.PrintView.as_view(), name="print"),
    path("<slug:key>/copy/", library.CopyView.as_view(), name="copy"),
    path("<slug:key>/delete/", library.DeleteView.as_view(), name="delete"),
    path("<slug:key>/assign/", assignments.AssignView.as_view(), name="assign"),
    re_path(
        r"^(?P<key>[\w-]+)/export\.(?P<ending>csv|xlsx|gift|gift\.txt|xml|zip)$",
        exporting.ExportView.as_view(),
        name="export",
    ),
]
