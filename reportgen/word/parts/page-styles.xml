<!-- The styles of the cover, the contents list and the margins, which a form has no need of.
     contents.py fits the two toc styles to the entries. -->
<w:styles {namespaces}>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="0" w:line="288" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b/>
      <w:color w:val="{accent}"/>
      <w:sz w:val="44"/>
      <w:szCs w:val="44"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportCover">
    <w:name w:val="Report Cover"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="0" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="28"/>
      <w:szCs w:val="28"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="TOCHeading">
    <w:name w:val="TOC Heading"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:spacing w:before="320" w:after="140" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="{front_align}"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b/>
      <w:color w:val="{accent}"/>
      <w:sz w:val="{heading1_size}"/>
      <w:szCs w:val="{heading1_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="TOC1">
    <w:name w:val="toc 1"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr/>
    <w:rPr>
      <w:rFonts w:eastAsia="{chinese_heading_font}"/>
      <w:b w:val="{small_bold}"/>
      <w:sz w:val="{size}"/>
      <w:szCs w:val="{size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="TOC2">
    <w:name w:val="toc 2"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr/>
    <w:rPr>
      <w:sz w:val="{size}"/>
      <w:szCs w:val="{size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Header">
    <w:name w:val="header"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:pBdr><w:bottom w:val="single" w:sz="4" w:space="3" w:color="{accent}"/></w:pBdr>
      <w:spacing w:before="0" w:after="0" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="18"/>
      <w:szCs w:val="18"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="0" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="18"/>
      <w:szCs w:val="18"/>
    </w:rPr>
  </w:style>
</w:styles>
