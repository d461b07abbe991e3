"""HTML in the shape that word processors put it on the clipboard."""

from io import BytesIO

from PIL import Image


def png(color="green"):
    Image.new("RGB", (320, 160), color).save(content := BytesIO(), "PNG")
    return content.getvalue()


def word_item(marker, text, level=1):
    return f"""<p class=MsoListParagraphCxSpMiddle style='text-indent:-.25in;mso-list:l0 level{level} lfo1'><![if !supportLists]><span
style='font-family:Symbol'><span style='mso-list:Ignore'>{marker}<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp;
</span></span></span><![endif]>{text}<o:p></o:p></p>
"""  # noqa: E501


def word_picture(address):
    return f"""<p class=MsoNormal><span style='mso-no-proof:yes'><!--[if gte vml 1]><v:shape id="Picture_x0020_1"
 type="#_x0000_t75"><v:imagedata src="file:///C:/clip_image001.emz" o:title=""/></v:shape><![endif]--><![if !vml]><img
width=320 height=160 src="{address}" v:shapes="Picture_x0020_1"><![endif]></span><o:p></o:p></p>
"""


def word(*body):
    return f"""<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=ProgId content=Word.Document>
<!--[if gte mso 9]><xml><w:WordDocument><w:View>Normal</w:View></w:WordDocument></xml><![endif]-->
<style><!-- p.MsoNormal, li.MsoNormal {{margin:0in; font-family:"Calibri",sans-serif;}} --></style></head>
<body lang=EN-US><!--StartFragment-->
{"".join(body)}<!--EndFragment--></body></html>"""


WORD_TEXT = (
    """<h2>Turning<o:p></o:p></h2>
<p class=MsoNormal>We turn <b>twice</b> a
week, <i style='mso-bidi-font-style:normal'>weather permitting</i>.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>""",
    word_item("·", "Loader"),
    word_item("o", "3 yd<sup>3</sup> bucket", 2),
    word_item("1.", "Probe"),
    word_item("2.", "Turn"),
    """<table class=MsoTableGrid border=1><tr><td><p class=MsoNormal>Month<o:p></o:p></p></td>
<td><p class=MsoNormal>Yards<o:p></o:p></p></td></tr>
<tr><td><p class=MsoNormal>January<o:p></o:p></p></td><td><p class=MsoNormal>120<o:p></o:p></p></td></tr></table>""",
)
LIBREOFFICE = """<!DOCTYPE html><html><head><title></title><meta name="generator" content="LibreOffice"/>
<style type="text/css">h2.western { font-weight: bold } p { background: transparent }</style></head>
<body lang="en-US" dir="ltr"><h2 class="western">
Turning</h2>
<p>We turn <b>twice</b> a week, <i>weather permitting</i>.</p>
<ul>
\t<li><p>Loader</p>
\t<ul><li><p>3 yd<sup>3</sup> bucket</p></li></ul></li>
</ul>
<ol><li><p>Probe</p><li><p>Turn</p></ol>
<table width="100%"><col width="128*"/><thead><tr valign="top"><th><p>Month</p></th><th><p>Yards</p></th></tr></thead>
<tbody><tr><td><p>January</p></td><td sdval="120"><p>120</p></td></tr></tbody></table>
<p><br/>
</p></body></html>"""
